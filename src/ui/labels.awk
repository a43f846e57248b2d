# Makes the table of ui/labels.h from the files of assets/languages, whose strings are already C's.
# The template gives English. As in gettext, a translation that is empty or fuzzy is left out.
function finish(words) {
	words = language == "en" ? entry["msgid"] : entry["msgstr"]
	if (entry["msgctxt"] != "" && words !~ /^("")*$/ && !fuzzy)
		printf "\t %s \"\\0\" %s \"\\0\"\n", entry["msgctxt"], words
	split("", entry)
	fuzzy = field = ""
}

BEGIN { print "#include \"ui/labels.h\"\n\nconst struct translation translations[] = {" }

{ sub(/[ \t\r]+$/, "") }

FNR == 1 || (field == "msgstr" && !/^"/) { finish() }

FNR == 1 {
	if (language)
		print "\t},"
	language = tolower(FILENAME)
	gsub(/^.*\/|\.po$/, "", language)
	gsub(/_/, "-", language)
	sub(/^labels\.pot$/, "en", language)
	printf "\t{\"%s\", \"\"\n", language
}

/^#,.*fuzzy/ { fuzzy = 1 }

/^msg/ { field = $1 }

/^(msg|")/ { entry[field] = entry[field] substr($0, index($0, "\"")) }

END {
	finish()
	print "\t},\n\t{0},\n};"
}

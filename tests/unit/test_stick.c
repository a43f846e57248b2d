/* Sticks as people fill them: which files are taken for the exhibit, or why none are. */
#include "support/holdings.h"
#include "support/scratch.h"
#include "update/copy.h"
#include "update/layout.h"
#include "update/stick.h"
#include "update/trigger.h"

#include <png.h>
#include <unistd.h>

#define WOOD "wood/01 sky.png,wood/02 fox.png"
#define COAST "a.png,exhibit.ini," WOOD
#define PLAIN "a.png," WOOD
#define KEY "vitrine1-0123456789abcdef0123456789abcdef"

/* Shell functions, for use in the stick's folder. `pack` moves files into a zip file. */
static const char tools[] =
	"art=$PWD; rm -rf stick copy; mkdir stick; cd stick;"
	"put() { from=$1; shift; for to; do mkdir -p \"$(dirname \"./$to\")\";"
	"  cp $art/$from \"./$to\"; done; };"
	"photo() { put photo.png \"$@\"; }; cutout() { put cutout.png \"$@\"; };"
	"text() { put text \"$@\"; };"
	"scene() { put sky.png \"$1/01 sky.png\"; cutout \"$1/02 fox.png\"; };"
	"plain() { photo \"$1/a.png\"; scene \"$1/wood\"; };"
	"coast() { plain \"$1\"; printf '[exhibit]\\n[wood]\\n' > \"$1/exhibit.ini\"; };"
	"pack() { to=$1; shift; zip -qrm \"$to\" \"$@\"; };"
	"patch() { LC_ALL=C sed -i \"$2\" \"$1\"; };";

static struct {
	char *scratch;
	int descriptors;
} rig;

struct example {
	const char *filling;  /* commands */
	const char *expected; /* the exhibit's name and files; or words of the refusal */
	const char *noted;    /* words of the notes; NULL if there must be none */
};

static void fill(const char *commands)
{
	g_autofree char *script = g_strconcat(tools, commands, NULL);
	int status;

	assert_true(g_spawn_sync(NULL, (char *[]){(char *)"/bin/sh", (char *)"-ec", script, NULL},
				 NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
	if (status)
		fail_msg("failed: %s", commands);
}

static bool carry_on(void *data G_GNUC_UNUSED, const char *stage G_GNUC_UNUSED, double done)
{
	return done >= 0 && done <= 1;
}

/* Copies it, and describes the copy. */
static bool describe_copy(const struct tree *tree, GString *text, struct error *error)
{
	const struct observer observer = {carry_on};
	struct tree copy;

	if (!copy_make(tree, "copy", &observer, error))
		return false;
	assert_true(copy_is_faithful(tree, "copy", &observer));
	assert_true(tree_is_unchanged(tree));
	assert_true(tree_init(&copy, "copy", error));
	g_string_printf(text, "%s: ", strrchr(tree->folder, '/') + 1);
	for (guint i = 0; i < copy.entries->len; i++)
		if (!tree_entry(&copy, i)->is_folder)
			g_string_append_printf(text, "%s,", tree_entry(&copy, i)->path);
	g_string_truncate(text, text->len - 1);
	tree_finish(&copy);
	return true;
}

static void try(const struct example *example, enum layout_origin origin, bool is_taken)
{
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GString) copy = g_string_new(NULL);
	struct error error = {""};
	struct tree tree;

	fill(example->filling);

	bool taken = layout_find("stick", origin, &tree, notes, &error) &&
		     describe_copy(&tree, copy, &error);

	tree_finish(&tree);
	g_ptr_array_add(notes, NULL);

	g_autofree char *noted = g_strjoinv("\n", (char **)notes->pdata);

	if (taken != is_taken ||
	    (taken ? strcmp(copy->str, example->expected) != 0
		   : !strstr(error.message, example->expected)) ||
	    (example->noted ? !strstr(noted, example->noted) : *noted))
		fail_msg("%s\ngave: %s%s\nnoted: %s", example->filling, copy->str, error.message,
			 noted);
	assert_int_equal(open_descriptors(), rig.descriptors);
}

#define EACH(origin, is_taken, ...) \
	for (const struct example *example = (const struct example[]){__VA_ARGS__, {0}}; \
	     example->filling; example++) \
	try(example, origin, is_taken)
#define TAKEN(...) EACH(LAYOUT_STICK, true, __VA_ARGS__)
#define REFUSED(...) EACH(LAYOUT_STICK, false, __VA_ARGS__)

TEST(one_folder_or_the_one_named_exhibit_is_taken)
{
	TAKEN({"coast coast", "coast: " COAST}, {"plain coast", "coast: " PLAIN},
	      {"scene coast/wood", "coast: " WOOD}, {"photo coast/a.png", "coast: a.png"},
	      {"photo _coast/a.png", "_coast: a.png"},
	      {"cutout coast/a.png coast/b.png", "coast: a.png,b.png"},
	      {"put sky.png coast/a.png coast/b.png", "coast: a.png,b.png"},
	      {"put sky.png coast/a.png; cutout coast/b.png", "coast: a.png,b.png"},
	      {"put sky.png c/1.png c/w/1/1.png; cutout c/w/2.png", "c: 1.png,w/1/1.png,w/2.png"},
	      {"scene coast; text coast/exhibit.ini", "coast: 01 sky.png,02 fox.png,exhibit.ini"},
	      {"coast coast; text coast/wood/exhibit.ini", "coast: " COAST ",wood/exhibit.ini"},
	      {"plain Exhibit; coast old; ln -s .. old/loop", "Exhibit: " PLAIN, "old was left"},
	      {"plain exhibit; photo me.png", "exhibit: " PLAIN, "me.png was left aside"});
}

TEST(contents_that_lie_loose_are_taken_together)
{
	TAKEN({"coast .", "exhibit: " COAST}, {"plain .", "exhibit: " PLAIN},
	      {"photo a.png b.png", "exhibit: a.png,b.png"}, {"scene wood", "exhibit: " WOOD},
	      {"scene reef; scene wood", "exhibit: reef/01 sky.png,reef/02 fox.png," WOOD},
	      {"photo litter.sort/a.png", "exhibit: litter.sort/a.png"},
	      {"plain .; photo _p/x.png; text s/x.wav", "exhibit: _p/x.png,a.png,s/x.wav," WOOD},
	      {"cutout w/_0000_fox.png; put sky.png w/_0001_sky.png",
	       "exhibit: w/_0000_fox.png,w/_0001_sky.png"},
	      {"put sky.png w/1.png; cutout w/owl/1.png w/owl/2.png",
	       "exhibit: w/1.png,w/owl/1.png,w/owl/2.png"},
	      {"photo '1 Map/a.png'; echo '[map/x]' > EXHIBIT.INI",
	       "exhibit: 1 Map/a.png,EXHIBIT.INI"},
	      {"coast .; zip -qr old.zip .", "exhibit: " COAST, "old.zip was left aside"});
}

TEST(films_are_an_exhibit_only_where_nothing_else_is)
{
	TAKEN({"text launch.mp4 launch.srt", "exhibit: launch.mp4,launch.srt"},
	      {"text c/gran.m4a; pack c.zip c", "c: gran.m4a"},
	      {"text c/films/a.mov", "c: films/a.mov"},
	      {"text c/a.mp4; photo c/album/a.png c/album/b.png",
	       "c: a.mp4,album/a.png,album/b.png"},
	      {"text w/background.mp4; cutout w/1.png w/2.png",
	       "exhibit: w/1.png,w/2.png,w/background.mp4"},
	      {"plain coast; text advert.mp4", "coast: " PLAIN, "advert.mp4 was left aside"},
	      {"plain coast; text Music/a.mp3", "coast: " PLAIN, "Music was left aside"},
	      {"plain new/coast; text new/a.mp4", "coast: " PLAIN, "new/a.mp4 was left aside"});
}

TEST(wrappers_are_taken_off)
{
	TAKEN({"coast coast/coast", "coast: " COAST}, {"plain coast/coast", "coast: " PLAIN},
	      {"scene coast/coast/wood", "coast: " WOOD}, {"scene wood/wood", "wood: " WOOD},
	      {"cutout 'coast (1)/coast/a.png'", "coast: a.png"},
	      {"photo Users/me/Desktop/coast/a.png", "coast: a.png"},
	      {"coast new/coast; text new/__MACOSX/coast/._a.png", "coast: " COAST},
	      {"coast new/coast; text new/letter.pdf", "coast: " COAST, "new/letter.pdf was left"});
}

TEST(an_odd_scene_is_not_made_into_puzzles)
{
	TAKEN({"photo coast/wood/1.png; cutout coast/wood/2.png", "coast: wood/1.png,wood/2.png"},
	      {"photo coast/sea/1.png coast/sea/waves/1.png", "coast: sea/1.png,sea/waves/1.png"},
	      {"scene coast/wood; text coast/wood/wood.ora", "coast: " WOOD ",wood/wood.ora"});
}

TEST(a_suffix_of_any_kind_makes_a_folder_part_of_the_exhibit)
{
	TAKEN({"photo x.gallery/a.png x.gallery/b.png", "exhibit: x.gallery/a.png,x.gallery/b.png"},
	      {"photo c/x.compare/a.png c/x.compare/b.png", "c: x.compare/a.png,x.compare/b.png"},
	      {"photo c/x.pairs/a.png; pack c.zip c", "c: x.pairs/a.png"},
	      {"photo x.jigsaw.png y.gallery.png", "exhibit: x.jigsaw.png,y.gallery.png"},
	      {"scene x.Menu/wood", "exhibit: x.Menu/wood/01 sky.png,x.Menu/wood/02 fox.png"},
	      {"photo c/x.menu/a.png c/y.menu/b.png", "c: x.menu/a.png,y.menu/b.png"},
	      {"photo a.png x.menu/b.jigsaw.png", "exhibit: a.png,x.menu/b.jigsaw.png"},
	      {"photo x.menu/a.png; pack c.zip *", "c: x.menu/a.png"});
	EACH(LAYOUT_PUSHED, true, {"photo x.menu/a.png", "stick: x.menu/a.png"},
	     {"photo x.gallery/a.png", "stick: x.gallery/a.png"});
}

TEST(an_exhibit_needs_no_pictures_but_those_that_its_keys_name)
{
#define NAMING(value) "photo Photos/a.png; printf '%s\\n' '[story]' '" value "' > exhibit.ini"
	TAKEN({"text exhibit.ini", "exhibit: exhibit.ini"},
	      {"text c/exhibit.ini", "c: exhibit.ini"},
	      {"text c/exhibit.ini; pack c.zip c", "c: exhibit.ini"},
	      {NAMING("photo = photos/a.png"), "exhibit: Photos/a.png,exhibit.ini"},
	      {NAMING("answer1=\".\\Photos\\a.png\""), "exhibit: Photos/a.png,exhibit.ini"});
	REFUSED({NAMING("credit = example.org/photos/a"), "exhibit.ini lies beside Photos"});
}

TEST(a_lone_folder_of_photographs_is_a_gallery_unless_it_can_be_the_exhibit)
{
	struct tree tree;
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);

	REFUSED({"photo p/a.png p/b.png; text exhibit.ini", "\"p.gallery\""});
	TAKEN({"photo p/a.png p/b.png; echo [p/a] > exhibit.ini",
	       "exhibit: exhibit.ini,p/a.png,p/b.png"},
	      {"photo c/p/a.png c/p/b.png; text c/exhibit.ini", "c: exhibit.ini,p/a.png,p/b.png"},
	      {"photo $(seq -f c/p/%g.png 0 9)",
	       "p: 0.png,1.png,2.png,3.png,4.png,5.png,6.png,7.png,8.png,9.png", "\"p.gallery\""});
	fill("mkdir -p c/p; for i in 1 2; do tee $(seq -f c/p/$i-%g.png 500) < $art/photo.png > c/p/0.png; done");
	assert_true(layout_find("stick", LAYOUT_STICK, &tree, notes, &(struct error){0}));
	assert_true(g_str_has_suffix(tree.folder, "/c"));
	tree_finish(&tree);
}

TEST(a_pushed_folder_loses_its_wrappers_too)
{
	EACH(LAYOUT_PUSHED, true, {"coast .", "stick: " COAST}, {"scene wood", "stick: " WOOD},
	     {"plain .; photo more/b.png", "stick: a.png,more/b.png," WOOD},
	     {"coast coast", "coast: " COAST}, {"plain exhibit", "exhibit: " PLAIN},
	     {"coast coast; pack coast.zip coast", "coast: " COAST});
	EACH(LAYOUT_PUSHED, false, {"coast .; coast new", "exhibit.ini lies beside new"},
	     {"photo old.png; coast new", "old.png lies beside new"},
	     {"coast one; coast two", "several folders"});
}

TEST(what_computers_and_makers_leave_is_passed_over)
{
#define LITTER \
	"mkdir 'New folder'; text autorun.inf Setup.exe FOUND.000/FILE0000.CHK FOUND.001/A.CHK;" \
	"photo LOST.DIR/1.png 'System Volume Information/a.png' SanDiskSecureAccess/logo.png " \
	".Trashes/501/a.png '$RECYCLE.BIN/a.png' ._coast;"
	TAKEN({LITTER "coast coast", "coast: " COAST}, {LITTER "plain .", "exhibit: " PLAIN},
	      {"mkdir exhibit; coast coast", "coast: " COAST},
	      {"photo Kingston.png SanDisk.png", "exhibit: Kingston.png,SanDisk.png"});
	REFUSED({LITTER "rmdir New*", "no exhibit"}, {"text letter.pdf", "no exhibit"});
}

TEST(whatever_else_is_beside_the_exhibit_is_named)
{
	TAKEN({"plain coast; text 'Exhibition notes.txt'", "coast: " PLAIN, "Exhibition notes.txt"},
	      {"coast coast; text Letters/a.docx", "coast: " COAST, "Letters was left aside"},
	      {"coast coast; photo me.png", "coast: " COAST, "me.png was left aside"},
	      {"plain coast; photo me.png", "coast: " PLAIN, "me.png was left aside"},
	      {"coast coast; coast _old", "coast: " COAST, "_old was left aside"},
	      {"coast coast; text new.7z", "coast: " COAST, "new.7z was left aside"},
	      {"coast coast; text coast.zip", "coast: " COAST, "coast.zip was left aside"},
	      {"coast coast; text new.lnk", "coast: " COAST, "only a shortcut"},
	      {"coast coast; text $(seq 50)", "coast: " COAST, "More was left aside"},
	      {"text a.pdf; pack a.zip a.pdf; plain c; pack c.zip c", "c: " PLAIN, "a.zip was"});
}

TEST(copies_are_one_exhibit_only_if_every_byte_agrees)
{
#define EDIT "sed -i s/wood/WOOD/ coast/exhibit.ini"
	TAKEN({"coast coast; coast 'coast - Copy'", "coast: " COAST, "coast - Copy was left"},
	      {"coast coast; coast 'coast (1)/coast'", "coast: " COAST, "coast (1) was left"},
	      {"coast coast; zip -qr coast.zip coast", "coast: " COAST, "coast.zip was left"},
	      {"coast c\xc3\xb4te; coast 'co\xcc\x82te 2'", "c\xc3\xb4te: " COAST, " 2 was left"});
	REFUSED({"coast coast; coast 'coast 2';" EDIT, "(\"coast\", \"coast 2\")"},
		{"coast coast; zip -qr coast.zip coast;" EDIT, "(\"coast\", \"coast.zip\")"},
		{"coast coast; zip -qr coast.zip coast; rm coast/a.png", "or zip files"},
		{"photo all/coast/a.png 'all/coast (1)/b.png'", "\"all/coast (1)\""},
		{"plain c; pack c-001.zip c/a.png; pack c-002.zip c", "\"c-002.zip\""});
}

TEST(what_can_be_read_in_two_ways_is_refused)
{
	REFUSED({"coast coast; photo Holiday/me.png", "several folders"},
		{"coast coast; scene reef", "several folders"},
		{"plain all/coast; plain all/hills", "several folders"},
		{"photo a.png more/b.png", "a.png lies beside more"},
		{"photo a.png; scene scenes/wood", "a.png lies beside scenes"},
		{"photo coast/a.png coast/coast/a.png", "coast/a.png lies beside coast/coast"},
		{"coast .; coast old", "exhibit.ini lies beside old"},
		{"coast coast; coast coast/coast", "coast/exhibit.ini lies beside coast/coast"},
		{"plain coast; text exhibit.ini", "exhibit.ini lies beside coast"},
		{"plain exhibit; text exhibit.ini.txt", "exhibit.ini.txt lies beside exhibit"},
		{"plain c; pack c.zip c; text exhibit.ini", "exhibit.ini lies beside c.zip"},
		{"coast c; pack c.zip c; photo me.png", "me.png lies beside c.zip"},
		{"scene wood; text rest.rar", "wood lies beside rest.rar"},
		{"scene .", "01 sky.png: this and the pictures beside it look like the layers"});
}

TEST(a_file_that_is_not_really_there_is_named)
{
#define ALIAS "printf 'book\\0\\0\\0\\0mark\\0\\0\\0\\0' >"
	REFUSED({"text 'coast - Shortcut.lnk'", "coast - Shortcut.lnk: this is only a shortcut"},
		{ALIAS "coast", "coast: this is only a shortcut or an alias"},
		{"printf 'XSym\\n0005\\n0123456789' > coast", "coast: this is only a shortcut"},
		{"coast coast;" ALIAS "coast/reef", "reef: this is only a shortcut"},
		{"coast .; text reef.lnk", "reef.lnk: this is only a shortcut"},
		{"coast c; text c/wood/.3.png.icloud", "wood/3.png: this file is still in iCloud"},
		{"text c/.a.png.icloud c/.b.png.icloud", "(and 1 more like it)"},
		{"text coast.zip.crdownload", "unfinished download"},
		{"coast coast; text coast/b.png.part", "b.png.part: this is an unfinished"},
		{"coast coast; : > coast/exhibit.ini", "exhibit.ini: this file is empty"},
		{"coast coast; : > coast/a.png", "a.png: this file is empty"});
	TAKEN({"plain c; text c/_old/x.lnk; : > c/todo", "c: _old/x.lnk,a.png,todo," WOOD});
}

TEST(a_zip_file_is_read_as_its_folder_would_be)
{
	TAKEN({"coast coast; pack new.ZIP coast", "coast: " COAST},
	      {"coast .; pack coast.zip *", "coast: " COAST},
	      {"plain .; pack coast.zip -D -0 *", "coast: " PLAIN},
	      {"scene wood; pack coast.zip -fz wood", "coast: " WOOD},
	      {"coast a/coast; mkdir in; pack in/coast.zip a", "coast: " COAST},
	      {"coast c; text __MACOSX/c/._a.png c/.DS_Store; pack c.zip *", "c: " COAST},
	      {"coast c; pack c.zip c; patch c.zip 's,c/wood/,c\\\\wood\\\\,g'", "c: " COAST},
	      {"photo xx/c/a.png; pack c.zip xx; patch c.zip s,xx/,/./,g", "c: a.png"},
	      {"plain c; text letter.pdf; pack c.zip *", "c: " PLAIN, "c.zip/letter.pdf was left"});
}

TEST(names_in_an_old_code_page_are_read_or_refused)
{
#define NAMED(page, name) "photo \"c/$(printf " name " | iconv -f UTF-8 -t " page ").png\";"
#define WORDS(name) "echo '[" name "]' > c/exhibit.ini;"
	TAKEN({NAMED("CP437", "côte") "pack c.zip c", "c: côte.png", "if \"c/côte.png\" is wrong"},
	      {NAMED("CP850", "São-Tomé") "pack c.zip c", "c: São-Tomé.png", "alphabet"},
	      {NAMED("CP1252", "marée") "pack c.zip c", "c: marée.png", "alphabet"},
	      {NAMED("UTF-8", "co\xcc\x82te") "pack c.zip c", "c: co\xcc\x82te.png"},
	      {NAMED("CP852", "żółw") WORDS("żółw") "pack c.zip c", "c: exhibit.ini,żółw.png"},
	      {NAMED("CP866", "гавань") WORDS("Гавань") "pack c.zip c",
	       "c: exhibit.ini,гавань.png"},
	      /* The second byte of this letter is a backslash. */
	      {NAMED("CP932", "表") WORDS("表") "pack c.zip c", "c: exhibit.ini,表.png"});
	REFUSED({NAMED("CP866", "гавань") "pack c.zip c", "which alphabet"});
}

TEST(an_archive_that_cannot_be_trusted_or_read_says_why)
{
	REFUSED({"text coast.7z", "coast.7z: the kiosk unpacks only .zip files"},
		{"text coast.rar", "coast.rar: the kiosk unpacks only .zip files"},
		{"coast c; pack c.zip -P secret c", "c.zip: this zip file is encrypted"},
		{"coast c; pack c.zip c; truncate -s -30 c.zip", "c.zip: this is not a whole zip"},
		{": > c.zip", "c.zip: this is not a whole zip"},
		{"coast c; pack c.zip c; pack d.zip c.zip",
		 "d.zip/c.zip: this is a zip file inside"},
		{"coast c; pack c.zip -0 c; patch c.zip 's/\\[wood/[reef/'",
		 "exhibit.ini: this is damaged inside the zip file"},
		{"photo c/a.png c/xx/xx/b.png; pack c.zip c; patch c.zip s,xx/,../,g", "leads out"},
		{"photo c/xx/b.png; pack c.zip -D c; patch c.zip 's,xx/,..\\\\,g'", "leads out"},
		{"photo a.png b.png; pack c.zip *; patch c.zip s/b.png/a.png/g", "\"a.png\" twice"},
		{"photo aaa bbb/c.png; pack c.zip -D *; patch c.zip s/bbb/aaa/g", "\"aaa\" twice"},
		{"coast c; ln -s a.png c/b.png; pack c.zip -y c", "b.png: this is a link"},
		{"photo $(seq -s / 20)/a.png; pack c.zip 1", "too deep"},
		{"printf 'PK\\5\\6\\0\\0\\0\\0\\1\\1\\1\\1\\0\\0\\0\\1\\0\\0\\0\\0\\0\\0' > c.zip",
		 "too many files"});
}

/* False if reading fails. Reading anything else fails the test. */
static bool reads_as_the_photo(const struct tree *tree)
{
	g_autoptr(GMappedFile) photo = g_mapped_file_new("photo.png", false, NULL);
	void *file = tree->entries->len ? tree_open(tree, tree_entry(tree, 0)->path) : NULL;
	char bytes[4096];
	ssize_t length = file ? tree->source->type->read(file, bytes, sizeof bytes) : -1;

	if (file)
		tree->source->type->close(file);
	if (length < 0)
		return false;
	assert_int_equal(length, g_mapped_file_get_length(photo));
	assert_memory_equal(bytes, g_mapped_file_get_contents(photo), (size_t)length);
	return true;
}

/* A name has no checksum of its own, so a changed one can pass; changed contents never may. */
TEST(no_damaged_byte_of_a_zip_file_reaches_the_copy)
{
	g_autofree char *bytes = NULL;
	gsize length;
	int refusals = 0;

	fill("photo c/a.png; pack c.zip -D -X c");
	assert_true(g_file_get_contents("stick/c.zip", &bytes, &length, NULL));
	for (gsize i = 0; i < length; i++) {
		g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
		struct tree tree;

		bytes[i] ^= 0x10;
		assert_true(g_file_set_contents_full("stick/c.zip", bytes, (gssize)length, 0, 0644,
						     NULL));
		bytes[i] ^= 0x10;
		if (layout_find("stick", LAYOUT_STICK, &tree, notes, &(struct error){0}))
			refusals += !reads_as_the_photo(&tree);
		else
			refusals++;
		tree_finish(&tree);
	}
	assert_in_range(refusals, length / 4, length - 1);
	assert_int_equal(open_descriptors(), rig.descriptors);
}

static char *stamp_after(const char *more)
{
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *commands =
		g_strconcat("coast .;", more, "; find . -exec touch -d 2020-01-01 {} +", NULL);
	struct tree tree;

	fill(commands);
	assert_true(layout_find("stick", LAYOUT_STICK, &tree, notes, &(struct error){0}));

	char *stamp = g_strdup(tree.stamp);

	tree_finish(&tree);
	return stamp;
}

TEST(keys_and_reports_are_no_part_of_the_exhibit)
{
#define OURS \
	"text vitrine-key.txt 'wood/Vitrine Key (1).txt' vitrine-report.txt " \
	"vitrine-report.txt.A1B2C3 'vitrine-report - Copy.txt'"
	g_autofree char *bare = stamp_after("true");
	g_autofree char *used = stamp_after(OURS);
	g_autofree char *changed = stamp_after("photo b.png");

	assert_string_equal(bare, used);
	assert_string_not_equal(bare, changed);
	TAKEN({"coast .;" OURS, "exhibit: " COAST}, {"coast .;" OURS "; pack c.zip *", "c: " COAST},
	      {"photo vitrine-key.png; text report.txt", "exhibit: report.txt,vitrine-key.png"});
}

static bool has_key_at(const char *path)
{
	g_autofree char *commands =
		g_strdup_printf("coast coast; text '%s'; echo " KEY " > '%s'", path, path);

	fill(commands);
	return stick_has_key("stick", &(struct kiosk_key){KEY});
}

TEST(the_key_is_found_when_moved_or_renamed_but_not_once_thrown_away)
{
	static const char *const places[] = {
		"vitrine-key",     "Vitrine key.txt",       "vitrine_key (1).TXT",
		"vitrine-key.rtf", "vitirne-key.txt",       "Copy of vitrine-key.txt",
		"key.txt",         "coast/vitrine-key.txt", "coast/coast/vitrine-key.txt.txt",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
		if (!has_key_at(places[i]))
			fail_msg("missed %s", places[i]);
	assert_false(has_key_at(".Trashes/501/vitrine-key.txt"));
	assert_false(has_key_at("$RECYCLE.BIN/vitrine-key.txt"));
	assert_false(has_key_at("letter.txt"));
}

static bool is_given_up(bool just_started)
{
	struct update_trigger trigger = {"stick/state", "stick/in", .playing = g_strdup("bundled")};
	struct outcome *outcome =
		update_trigger_look(&trigger, just_started, &(struct observer){carry_on});
	bool given_up = outcome && strstr(outcome->problems->pdata[0], "again and again");

	outcome_destroy(outcome);
	update_trigger_finish(&trigger);
	return given_up;
}

TEST(a_stick_whose_search_never_ended_three_times_waits_to_be_put_in_again)
{
#define KEYED "mkdir -p state in/a; echo " KEY " | tee state/key > in/a/vitrine-key.txt;"
	fill(KEYED "printf .. > state/stick-searches");
	assert_false(is_given_up(true));
	assert_false(g_file_test("stick/state/stick-searches", G_FILE_TEST_EXISTS));
	fill(KEYED "printf ... > state/stick-searches");
	assert_true(is_given_up(true));
	assert_false(is_given_up(false));
}

/* With an alpha channel whether it is needed or not, as paint programs save them. */
static void paint(const char *path, int side, int painted_rows)
{
	png_image image = {NULL, PNG_IMAGE_VERSION, side, side, PNG_FORMAT_RGBA};
	uint32_t pixels[50 * 50] = {0};

	memset(pixels, 0xff, sizeof *pixels * side * painted_rows);
	assert_true(png_image_write_to_file(&image, path, false, pixels, 0, NULL));
}

static int set_up(void **state G_GNUC_UNUSED)
{
	rig.scratch = scratch_create();
	assert_int_equal(chdir(rig.scratch), 0);
	paint("photo.png", 50, 50);
	paint("sky.png", 40, 40);
	paint("cutout.png", 40, 10);
	assert_true(g_file_set_contents("text", "Nothing but a few words.\n", -1, NULL));
	rig.descriptors = open_descriptors();
	return 0;
}

static int tear_down(void **state G_GNUC_UNUSED)
{
	assert_int_equal(chdir("/"), 0);
	scratch_destroy(rig.scratch);
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_folder_or_the_one_named_exhibit_is_taken),
		cmocka_unit_test(contents_that_lie_loose_are_taken_together),
		cmocka_unit_test(films_are_an_exhibit_only_where_nothing_else_is),
		cmocka_unit_test(wrappers_are_taken_off),
		cmocka_unit_test(an_odd_scene_is_not_made_into_puzzles),
		cmocka_unit_test(a_suffix_of_any_kind_makes_a_folder_part_of_the_exhibit),
		cmocka_unit_test(an_exhibit_needs_no_pictures_but_those_that_its_keys_name),
		cmocka_unit_test(
			a_lone_folder_of_photographs_is_a_gallery_unless_it_can_be_the_exhibit),
		cmocka_unit_test(a_pushed_folder_loses_its_wrappers_too),
		cmocka_unit_test(what_computers_and_makers_leave_is_passed_over),
		cmocka_unit_test(whatever_else_is_beside_the_exhibit_is_named),
		cmocka_unit_test(copies_are_one_exhibit_only_if_every_byte_agrees),
		cmocka_unit_test(what_can_be_read_in_two_ways_is_refused),
		cmocka_unit_test(a_file_that_is_not_really_there_is_named),
		cmocka_unit_test(a_zip_file_is_read_as_its_folder_would_be),
		cmocka_unit_test(names_in_an_old_code_page_are_read_or_refused),
		cmocka_unit_test(an_archive_that_cannot_be_trusted_or_read_says_why),
		cmocka_unit_test(no_damaged_byte_of_a_zip_file_reaches_the_copy),
		cmocka_unit_test(
			a_stick_whose_search_never_ended_three_times_waits_to_be_put_in_again),
		cmocka_unit_test(keys_and_reports_are_no_part_of_the_exhibit),
		cmocka_unit_test(the_key_is_found_when_moved_or_renamed_but_not_once_thrown_away),
	};

	return cmocka_run_group_tests(tests, set_up, tear_down);
}

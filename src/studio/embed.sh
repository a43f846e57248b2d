#!/bin/sh
# embed.sh FOLDER FILE...  Prints the C for embedded.h, of those files in that folder.
set -eu

folder=$1
shift
echo '#include "studio/embedded.h"'
count=0 rows=
for file; do
	count=$((count + 1))
	printf '__asm__(".pushsection .rodata; start%d: .incbin \\"%s\\"; end%d: .popsection");\n' \
		$count "$file" $count
	printf '__attribute__((visibility("hidden"))) extern const char start%d[], end%d[];\n' $count $count
	rows="$rows{\"${file#"$folder"}\", start$count, end$count}, "
done
echo "const struct embedded_file embedded_files[] = {$rows{0}};"

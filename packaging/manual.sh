#!/usr/bin/env bash
# Prints the man page: its template, with the commands and options from the program's own help.
#
# Usage: packaging/manual.sh PROGRAM TEMPLATE
set -euo pipefail

program=$1
commands=$("$program" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')

# A command's help is paragraphs: its usage, its summary, its details, and then its options.
list_commands() {
    for command in $commands; do
        "$program" "$command" --help | awk -v RS= '
            NR == 1 { sub(/^Usage: warodds /, ""); print ".TP\n.B " $0 }
            NR == 2 { print $0 "\n.br" }
            NR == 3'
    done
}

# Each option once. Its help starts in column 28.
list_options() {
    for command in $commands help; do
        "$program" "$command" --help | sed -n '/^Options:/,/^$/{/^ /p}'
    done | awk '!seen[$0]++ {
        name = substr($0, 1, 27)
        gsub(/^ +| +$/, "", name)
        print ".TP\n.B " name "\n" substr($0, 28)
    }'
}

while IFS= read -r line; do
    case $line in
    *"manual.sh: "*) "list_${line##* }" | sed -E "s/-/\\\\-/g; s/^'/\\\\\&'/" ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$2"

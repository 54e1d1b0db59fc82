# Bash completion for warodds. Commands, options and tables are read from the program's own help.

# Prints the candidates, one a line, given the program, the word to complete and the one before.
_warodds_candidates() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} help tables
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        help=$("$program" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
        compgen -W "$help --help --version" -- "$word"
        return
    fi
    help=$("$program" "$command" --help 2>/dev/null | sed -n '/^Options:/,/^$/p')
    tables=$("$program" "$command" --help 2>/dev/null | sed -n '/^Tables:/,/^$/{/^ /p}')
    case $before in
    -o | --out | --next) compgen -d -- "$word" ;;
    --csv) compgen -W "$tables" -- "$word" ;;
    --apply | --save) compgen -f -- "$word" ;;
    --kernel) compgen -W "auto reference portable avx2 avx512" -- "$word" ;;
    --seed) compgen -W random -- "$word" ;;
    *)
        if [[ $before == -* && $help =~ " $before"(,|\ [A-Z]) ]]; then
            return # the option's value is the user's to type
        elif [[ $word == -* ]]; then
            compgen -W "$(grep -oE -- '--[a-z]+' <<<"$help")" -- "$word"
        elif [[ $command == new ]]; then
            compgen -W "tokens war-machine" -- "$word"
        else
            compgen -d -- "$word"
            compgen -f -- "$word" | grep -iE '\.ya?ml$'
        fi
        ;;
    esac
}

_warodds() {
    mapfile -t COMPREPLY < <(_warodds_candidates "$@")
}

complete -o filenames -F _warodds warodds

# What the script tests share. A script sources this, defines functions named test_*, and ends
# with run_tests. Each test runs in an empty folder of its own and stops at its first failure.
# shellcheck shell=bash
set -uo pipefail

root=$PWD
program=$(realpath "$1")
PATH=$(dirname "$program"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*"
    tail -v -n 30 stdout stderr 2>/dev/null || true
    exit 1
}

# use_case NAME: copies a scenario of tests/cases to battle.yaml.
use_case() {
    cp "$root/tests/cases/$1.yaml" battle.yaml
}

# code_blocks LANGUAGE PAGE: the lines of such blocks in a page of the manual.
code_blocks() {
    local fence='```'
    sed -n "/^$fence$1\$/,/^$fence\$/{/^$fence/!p}" "$root/docs/$2"
}

# exits STATUS COMMAND...: leaves what the command printed in the files stdout and stderr.
exits() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "exit status $status, not $expected: $*"
}

# has FILE TEXT, and lacks FILE TEXT.
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

is_empty() {
    [[ -f $1 && ! -s $1 ]] || fail "$1 is not empty"
}

is_absent() {
    [[ ! -e $1 ]] || fail "$1 exists"
}

# refuses MESSAGE ARGUMENT...: warodds takes the arguments for a mistake, and says so.
refuses() {
    local message=$1
    shift
    exits 2 warodds "$@"
    has stderr "$message"
    if [[ " $* " == *" --json "* ]]; then
        has stdout '{"error":{"message":'
    else
        is_empty stdout
    fi
}

run_tests() {
    local name status failures=0
    for name in $(compgen -A function test_); do
        mkdir "$scratch/$name"
        # Not the condition of an `if`, which would switch -e off inside it.
        (
            set -eE
            trap 'echo "failed: $BASH_COMMAND"' ERR
            cd "$scratch/$name"
            "$name"
        )
        status=$?
        if ((status == 0)); then
            echo "ok $name"
        else
            echo "FAILED $name"
            failures=$((failures + 1))
        fi
    done
    ((failures == 0))
}

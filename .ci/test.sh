#!/usr/bin/env bash
# `make run` and `make test` as a user types them. They must install all that they need themselves.
source .ci/common.sh

# Leaves out the lines such as "[ 42%] Building".
without_progress() {
    grep --line-buffered -v '^\[[ 0-9]*%\]'
}

scripts/need.sh make
make run | without_progress
make test | without_progress

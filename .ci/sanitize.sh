#!/usr/bin/env bash
# The tests again, under AddressSanitizer and UndefinedBehaviorSanitizer. This is gcc, since
# clang's OpenMP run-time has leaks of its own, and hiding those would hide ours inside its threads.
source .ci/common.sh

make_in sanitize test -DWARODDS_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1

#!/usr/bin/env bash
# The tests again, under AddressSanitizer and UndefinedBehaviorSanitizer. This is gcc, since
# clang's OpenMP run-time has leaks of its own, and hiding those would hide ours inside its threads.
source .ci/common.sh

# By default freed memory is held back until there is 256 MB of it, and the tests wait for new pages.
export ASAN_OPTIONS=${ASAN_OPTIONS:-quarantine_size_mb=16}

make_in sanitize test -DWARODDS_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-Og

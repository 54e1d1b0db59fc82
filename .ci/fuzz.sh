#!/usr/bin/env bash
# A short run of each fuzzer. Optimising them would take longer than they run.
source .ci/common.sh

FUZZ_OPTIMIZE=-O0 tests/fuzz/run.sh 5

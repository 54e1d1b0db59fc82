#!/usr/bin/env bash
# A short run of each fuzzer.
source .ci/common.sh

tests/fuzz/run.sh 5

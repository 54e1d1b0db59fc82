#!/usr/bin/env bash
# `make run` and `make test` with gcc, which must install all that they need themselves.
source .ci/common.sh

scripts/need.sh make
make_in gcc run
make_in gcc test

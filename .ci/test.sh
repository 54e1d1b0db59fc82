#!/usr/bin/env bash
# `make run` and `make test` as a user types them. They must install all that they need themselves.
source .ci/common.sh

make run
make test
make signature

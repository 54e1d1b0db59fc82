#!/usr/bin/env bash
# The page: built, linted, and tested in a browser.
source .ci/common.sh

web/test.sh

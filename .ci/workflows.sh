#!/usr/bin/env bash
# GitHub's workflows, by actionlint. Debian has no package of it.
source .ci/common.sh

PATH=$PATH:$builds/actionlint/bin
if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "This step needs actionlint on the PATH, or micromamba to install it from conda-forge."
        exit 77 # skipped
    fi
    micromamba create --quiet --yes --prefix "$builds/actionlint" --channel conda-forge actionlint
fi
scripts/need.sh shellcheck
actionlint .github/workflows/*.yml

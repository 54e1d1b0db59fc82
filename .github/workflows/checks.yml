name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: brew install libyaml libcsv utf8proc cjson uthash minizip
      - run: make run signature CMAKE_FLAGS="-DCMAKE_PREFIX_PATH=$(brew --prefix)"

  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: docker://rhysd/actionlint:1.7.12

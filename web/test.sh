#!/usr/bin/env bash
# Builds the page, lints it, and tests it in Chromium, Firefox and WebKit against build/warodds.
#
# CHROMIUM names a browser to use instead of `chromium` and `chromium-headless-shell`.
set -euo pipefail
cd "$(dirname "$0")/.."

make --silent program >/dev/null
web/build.sh -DWARODDS_STRICT=ON
scripts/need.sh clang-tidy firefox-esr webkit2gtk-driver xvfb xauth
[[ -v CHROMIUM ]] || scripts/need.sh chromium chromium-headless-shell

clang-tidy --quiet -p build/web/wasm src/web/*.c
cd web
npm run --silent package
npm run --silent lint
npm test --silent

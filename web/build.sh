#!/usr/bin/env bash
# Builds build/web/index.html, installing what that needs.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh make clang lld wasi-libc libclang-rt-dev-wasm32 dpkg-dev nodejs npm
web/sources.sh build/web/sources libyaml libcsv
make --silent --jobs "$(getconf _NPROCESSORS_ONLN)" --file web/wasm.mk

cd web
if [[ package-lock.json -nt node_modules/.package-lock.json ]]; then
    echo "Installing the page's npm packages" >&2
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
fi
npm run --silent bundle

#!/usr/bin/env bash
# Builds build/web/index.html, installing what that needs. Any arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh cmake ninja-build clang lld llvm wasi-libc libclang-rt-dev-wasm32 uthash-dev \
    dpkg-dev nodejs npm
scripts/sources.sh
cmake -S . -B build/web/wasm -G Ninja -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/wasi.cmake" \
    "$@" >/dev/null
cmake --build build/web/wasm --target warodds-wasm -- --quiet

cd web
if ! cmp --silent package-lock.json node_modules/.installed-lock.json; then
    echo "Installing the page's npm packages" >&2
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json node_modules/.installed-lock.json
fi
npm run --silent bundle

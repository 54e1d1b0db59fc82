#!/usr/bin/env bash
# Usage: packaging/windows.sh EXE ZIP
#
# Packs the program with the page, the examples, the manual, the licences and the source.
set -euo pipefail
cd "$(dirname "$0")/.."

zip=$(realpath "$2")
folder=$(dirname "$1")/$(basename "$zip" .zip)
rm -rf "$folder" "$zip"
mkdir "$folder"

cp -r "$1" scenarios docs README.md "$folder"
cp build/web/index.html "$folder/warodds.html"
sed 's/$/\r/' packaging/README-windows.txt >"$folder/START.txt"
packaging/licences.sh mingw-w64-common gcc-mingw-w64-base >"$folder/LICENCES.txt"
# With this a user can link the program to another libcsv, as the LGPL asks.
tar -czf "$folder/source.tar.gz" --owner=0 --group=0 --exclude=node_modules CMakeLists.txt LICENSE \
    Makefile README.md cmake docs include packaging scenarios scripts src web build/sources/libcsv

cd "$folder/.."
zip -qr9X "$zip" "$(basename "$folder")"

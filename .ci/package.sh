#!/usr/bin/env bash
# What users get works outside the checkout: the .deb's files, and an install of a fresh clone.
source .ci/common.sh

scripts/need.sh make git pkg-config
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

echo "The Debian package:"
rm -f "$builds"/gcc/*.deb
make_in gcc package
depends=$(dpkg-deb --field "$builds"/gcc/*.deb Depends)
echo "Depends: $depends"
for library in libc6 libcjson1 libcsv3 libedit2 libgomp1 libutf8proc2 libyaml-0-2; do
    grep -qw "$library" <<<"$depends" || { echo "It should depend on $library." && exit 1; }
done
dpkg-deb --extract "$builds"/gcc/*.deb "$outside/deb"
cmp build/web/index.html "$outside/deb/usr/share/warodds/warodds.html"
grep -q "Exec=xdg-open /usr/share/warodds/warodds.html" "$outside/deb/usr/share/applications/warodds.desktop"
bash tests/test_install.sh "$outside/deb/usr/bin/warodds"

echo "A fresh clone, built as if the machine had neither OpenMP nor cmocka, and then deleted:"
git clone --quiet . "$outside/clone"
cmake -S "$outside/clone" -B "$outside/clone/build" -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON \
    -DCMOCKA_LIBRARY=OFF -DWARODDS_STRICT=ON >/dev/null
cmake --build "$outside/clone/build" --parallel "$(nproc)" >/dev/null
cmake --build "$outside/clone/build" --parallel "$(nproc)" --target warodds-bench >/dev/null
diff bench/signature.txt <("$outside/clone/build/warodds-bench" --signature)
cmake --install "$outside/clone/build" --prefix "$outside/prefix" >/dev/null
rm -rf "$outside/clone"
bash tests/test_install.sh "$outside/prefix/bin/warodds"

#!/usr/bin/env bash
# `make release`, and each of its files as a user gets it, outside the checkout. The `web` step has
# tested the page, the site and the npm package, so here they need only be the same files.
source .ci/common.sh

make release
scripts/need.sh git pkg-config unzip wine wine64 bsdutils
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp -r build/release "$outside"
release=$outside/release

echo "The sums:"
(cd "$release" && sha256sum --check --strict SHA256SUMS)
diff <(cd "$release" && find . -type f ! -name SHA256SUMS -printf '%P\n' | sort) \
    <(cut -d' ' -f3 "$release/SHA256SUMS" | sort)
cmp build/web/index.html "$release/warodds.html"
diff -r build/web/site "$release/site"

echo "The npm package:"
npm install --silent --offline --no-audit --prefix "$outside/bot" "$release"/*.tgz
echo '!odds red-marsh' | node "$outside/bot/node_modules/warodds/examples/chat-command.js" | grep Barony

echo "The Debian package:"
depends=$(dpkg-deb --field "$release"/*.deb Depends)
echo "Depends: $depends"
for library in libc6 libcjson1 libcsv3 libedit2 libexpat1 libgomp1 libminizip1 libutf8proc2 libyaml-0-2; do
    grep -qw "$library" <<<"$depends" || { echo "It should depend on $library." && exit 1; }
done
dpkg-deb --extract "$release"/*.deb "$outside/deb"
cmp build/web/index.html "$outside/deb/usr/share/warodds/warodds.html"
grep -q "Exec=xdg-open /usr/share/warodds/warodds.html" "$outside/deb/usr/share/applications/warodds.desktop"
bash tests/test_install.sh "$outside/deb/usr/bin/warodds"

echo "The Windows zip:"
bash tests/windows.sh build/warodds "$release"/*-windows-x64.zip

echo "A fresh clone has every source that was built, and configures without cmocka:"
git -c advice.detachedHead=false clone --quiet . "$outside/clone"
cmake -S "$outside/clone" -B "$outside/clone/build" -DCMOCKA_LIBRARY=OFF >/dev/null
git status --short --ignored src include cmake packaging scenarios | (! grep '^[?!]')

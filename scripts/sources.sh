#!/usr/bin/env bash
# Unpacks the distribution's source of each library in build/sources, for cmake/FromSource.cmake,
# unless it is there already.
#
# Few machines list source archives, so apt gets a folder of its own in which each of the
# machine's binary archives is listed as a source archive. No system file changes.
set -euo pipefail
shopt -s nullglob

cd "$(dirname "$0")/.."
mkdir -p build/sources
cd build/sources

missing=()
for package in libyaml libcsv utf8proc cjson expat zlib; do
    [[ -d $package ]] || missing+=("$package")
done
if ((${#missing[@]} == 0)); then
    exit 0
fi
if ! command -v apt-get >/dev/null; then
    echo "Unpack the source of each of these, under that name, in $PWD: ${missing[*]}" >&2
    exit 1
fi

echo "Fetching the source of: ${missing[*]}" >&2
work=$PWD/apt
rm -rf "$work"
mkdir -p "$work/sources" "$work/lists/partial"
trap 'rm -rf "$work"' EXIT
for list in /etc/apt/*.list /etc/apt/sources.list.d/*.{list,sources}; do
    sed -E '/^deb-src/d; s/^deb([[:space:]])/deb-src\1/; s/^Types:.*/Types: deb-src/' "$list" \
        >"$work/sources/${list##*/}"
done
# Only the settings that say how to reach an archive: the machine's hooks act on its own lists.
apt-config dump Acquire >"$work/apt.conf"
cat >>"$work/apt.conf" <<EOT
Dir::Etc::Parts "/dev/null";
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$work/sources";
Dir::State::Lists "$work/lists";
Dir::Cache "$work";
APT::Sandbox::User "$(id -un)";
EOT
export APT_CONFIG=$work/apt.conf

# One unreachable archive fails the update, though the packages may come from another.
apt-get -qq update 2>"$work/update.log" || true
for package in "${missing[@]}"; do
    if ! (cd "$work" && apt-get -qq source --download-only "$package" >/dev/null); then
        cat "$work/update.log" >&2
        exit 1
    fi
    dpkg-source -q --no-check --extract "$work/${package}"_*.dsc "$work/$package"
    mv "$work/$package" "$package"
done

#!/usr/bin/env bash
# Usage: scripts/need.sh PACKAGE...
#
# On Debian and Ubuntu, installs those of the packages that are missing, and says so first.
# Elsewhere it names them and succeeds, since they may be there under other names.
set -euo pipefail

say() {
    echo "$*" >&2
}

# One name a line, with the names that packages stand in for: some builds of nodejs provide npm.
installed_packages() {
    # shellcheck disable=SC2016 # the fields are dpkg-query's, not the shell's
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n'
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This needs the following, as Debian names them. Install any that you lack: $*"
    exit 0
fi

installed=$(installed_packages)
missing=()
for package in "$@"; do
    grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
done
if ((${#missing[@]} == 0)); then
    exit 0
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
if (($(id -u) == 0)); then
    say "Installing missing packages: ${missing[*]}"
elif command -v sudo >/dev/null; then
    say "Installing missing packages with sudo, which may ask for your password: ${missing[*]}"
    apt=(sudo "${apt[@]}")
else
    say "Some packages are missing. As root, run: apt-get install ${missing[*]}"
    exit 1
fi

# Two of these scripts may run at once, and apt does not wait for another's update.
exec 9<"$0"
flock 9

# One unreachable source fails the update, though the packages may come from another.
"${apt[@]}" update >&2 || say "Some package lists could not be updated; trying those that there are."
if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null; then
    say "Could not install them. As root, run: apt-get install ${missing[*]}"
    exit 1
fi

#!/usr/bin/env bash
# The benchmark's results are the same whatever the compiler and the CPU.
source .ci/common.sh

scripts/need.sh make clang libomp-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
make needs

# Unpacks Debian's arm64 builds of the libraries. apt gets lists of its own, so that the machine need
# not take on a second architecture.
unpack_arm_libraries() {
    local work=$builds/arm-packages
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
    rm -rf "$work"
    mkdir -p "$work/lists/partial"
    "${apt[@]}" update || echo "Some package lists could not be updated; trying those that there are."
    (cd "$work" && "${apt[@]}" download libyaml-0-2 libyaml-dev libcsv3 libcsv-dev \
        libutf8proc2 libutf8proc-dev libcjson1 libcjson-dev uthash-dev libedit2 libedit-dev \
        libexpat1 libexpat1-dev libminizip1 libminizip-dev zlib1g zlib1g-dev)
    for package in "$work"/*.deb; do
        dpkg-deb --extract "$package" "$work/root"
    done
    mv "$work/root" "$1"
    rm -rf "$work"
}

# check_signature FOLDER [EMULATOR...]
check_signature() {
    cmake --build "$1" --parallel "$(nproc)" --target warodds-bench >/dev/null
    local signature
    signature=$("${@:2}" "$1/warodds-bench" --signature)
    echo "$signature in $1"
    diff bench/signature.txt - <<<"$signature"
}

# gcc: the plain build, which the `test` step has usually made already.
cmake -S . -B build >/dev/null
check_signature build

CC=clang configure clang -DBUILD_TESTING=OFF
check_signature "$builds/clang"

arm=$builds/arm-libraries
[[ -d $arm ]] || unpack_arm_libraries "$arm"
configure aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_PREFIX_PATH="$arm/usr" -DBUILD_TESTING=OFF \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined # the program, with libedit, is not run
check_signature "$builds/aarch64" qemu-aarch64 -L /usr/aarch64-linux-gnu

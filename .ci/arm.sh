#!/usr/bin/env bash
# The benchmark's results are the same with another compiler, on another CPU, and without threads:
# clang, 64-bit ARM and no OpenMP, which is also how a Mac builds it.
source .ci/common.sh

scripts/need.sh clang binutils-aarch64-linux-gnu libgcc-12-dev-arm64-cross libc6-dev-arm64-cross qemu-user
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
    # Debian's links to these two point outside the folder.
    ln -sf "$1/lib/aarch64-linux-gnu/libexpat.so.1" "$work/root/usr/lib/aarch64-linux-gnu/libexpat.so"
    ln -sf "$1/lib/aarch64-linux-gnu/libz.so.1" "$work/root/usr/lib/aarch64-linux-gnu/libz.so"
    mv "$work/root" "$1"
    rm -rf "$work"
}

arm=$builds/arm-libraries
[[ -d $arm ]] || unpack_arm_libraries "$arm"
configure aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu \
    -DCMAKE_PREFIX_PATH="$arm/usr" -DBUILD_TESTING=OFF -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined # the program, with libedit, is not run
cmake --build "$builds/aarch64" --parallel "$(nproc)" --target warodds-bench >/dev/null
qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$arm/lib/aarch64-linux-gnu" \
    "$builds/aarch64/warodds-bench" --signature | diff bench/signature.txt -

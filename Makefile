# Short ways to call CMake. Each first installs what it needs, or names it: see scripts/need.sh.

BUILD := build
SCENARIO ?= scenarios/keep-at-dawn.yaml
CMAKE_FLAGS ?=
BENCH_FLAGS :=
VERSION := $(shell sed -n 's/.*define WO_VERSION "\(.*\)"/\1/p' include/warodds/warodds.h)
WINDOWS_ZIP := $(BUILD)/warodds-$(VERSION)-windows-x64.zip
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

PROGRAM_NEEDS := cmake gcc libc6-dev libyaml-dev libcsv-dev libutf8proc-dev libcjson-dev \
                 uthash-dev libedit-dev libexpat1-dev libminizip-dev zlib1g-dev
TEST_NEEDS := $(PROGRAM_NEEDS) libcmocka-dev g++ libpcg-cpp-dev pkg-config python3-jsonschema \
              python3-yaml
PACKAGE_NEEDS := $(PROGRAM_NEEDS) dpkg-dev file
WINDOWS_NEEDS := cmake gcc-mingw-w64-x86-64-win32 uthash-dev dpkg-dev zip

# $(call build,FOLDER,TARGET,MORE_FLAGS). Configuring every time finds newly installed packages.
build = cmake -S . -B $(1) $(CMAKE_FLAGS) $(3) >/dev/null && \
        cmake --build $(1) --parallel $(JOBS) --target $(2)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: program run test bench signature web windows package npm release needs clean

program:
	@scripts/need.sh $(PROGRAM_NEEDS)
	@$(call build,$(BUILD),warodds-cli)

run: program
	$(BUILD)/warodds run "$(SCENARIO)"

test:
	@scripts/need.sh $(TEST_NEEDS)
	@$(call build,$(BUILD),all)
	cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error --timeout 600

bench:
	@scripts/need.sh $(PROGRAM_NEEDS)
	@$(call build,$(BUILD),warodds-bench)
	$(BUILD)/warodds-bench $(BENCH_FLAGS)

signature:
	@scripts/need.sh $(PROGRAM_NEEDS)
	@$(call build,$(BUILD),warodds-bench)
	$(BUILD)/warodds-bench --signature | diff bench/signature.txt -

web:
	web/build.sh $(CMAKE_FLAGS)

windows: web
	@scripts/need.sh $(WINDOWS_NEEDS)
	@$(call build,$(BUILD)/windows,all,-DCMAKE_TOOLCHAIN_FILE=cmake/mingw.cmake)
	packaging/windows.sh $(BUILD)/windows/warodds.exe $(WINDOWS_ZIP)

package: web
	@scripts/need.sh $(PACKAGE_NEEDS)
	@$(call build,$(BUILD),warodds-manuals warodds-shared)
	cd $(BUILD) && cpack

npm: web
	cd web && npm run --silent package

release: windows package npm
	rm -rf $(BUILD)/release && mkdir $(BUILD)/release
	cp build/web/index.html $(BUILD)/release/warodds.html
	cp -r build/web/site build/web/warodds-$(VERSION).tgz $(WINDOWS_ZIP) \
	    $(BUILD)/warodds_$(VERSION)_*.deb $(BUILD)/release
	cd $(BUILD)/release && sha256sum warodds* site/* >SHA256SUMS

# Only installs what `make test` needs.
needs:
	@scripts/need.sh $(TEST_NEEDS)

clean:
	rm -rf $(BUILD)

# Short ways to call CMake. Each first installs what it needs, or names it: see scripts/need.sh.

BUILD := build
SCENARIO ?= scenarios/keep-at-dawn.yaml
CMAKE_FLAGS :=
BENCH_FLAGS :=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

PROGRAM_NEEDS := cmake gcc libc6-dev libyaml-dev libcsv-dev libutf8proc-dev libcjson-dev \
                 uthash-dev libedit-dev
TEST_NEEDS := $(PROGRAM_NEEDS) libcmocka-dev g++ libpcg-cpp-dev pkg-config python3-jsonschema \
              python3-yaml
PACKAGE_NEEDS := $(PROGRAM_NEEDS) dpkg-dev file

# $(call build,FOLDER,TARGET,MORE_FLAGS). Configuring every time finds newly installed packages.
build = cmake -S . -B $(1) $(CMAKE_FLAGS) $(3) >/dev/null && \
        cmake --build $(1) --parallel $(JOBS) --target $(2)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: program run test bench web package needs clean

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

web:
	web/build.sh

# In a folder of its own, since the prefix decides where Debian keeps libraries.
package: web
	@scripts/need.sh $(PACKAGE_NEEDS)
	@$(call build,$(BUILD)/package,all,-DCMAKE_INSTALL_PREFIX=/usr -DBUILD_TESTING=OFF)
	cd $(BUILD)/package && cpack
	mv $(BUILD)/package/*.deb $(BUILD)

# Only installs what `make test` needs.
needs:
	@scripts/need.sh $(TEST_NEEDS)

clean:
	rm -rf $(BUILD)

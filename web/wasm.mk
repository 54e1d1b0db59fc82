# The library and src/web as WebAssembly. web/build.sh runs this from the top of the repository.

OUT := build/web
YAML := $(OUT)/sources/libyaml
CSV := $(OUT)/sources/libcsv

OURS := $(sort $(shell find src -name '*.c' -not -path 'src/cli/*'))
THEIRS := $(addprefix $(YAML)/src/,api.c parser.c reader.c scanner.c) $(CSV)/libcsv.c
OBJECTS := $(patsubst %.c,$(OUT)/objects/%.o,$(OURS) $(THEIRS))

TARGET := --target=wasm32-wasi -msimd128
FLAGS := $(TARGET) -O3 -DNDEBUG -ffp-contract=off -Iinclude -Isrc -isystem $(YAML)/include \
         -isystem $(CSV)

# As in cmake/Library.cmake.
$(patsubst %.c,$(OUT)/objects/%.o,$(wildcard src/*/kernel/*.c)): FLAGS += -fwrapv

# libyaml's own build defines its version. The page never asks for it.
$(OUT)/objects/$(YAML)/src/api.o: FLAGS += -DYAML_VERSION_STRING='""' -DYAML_VERSION_MAJOR=0 \
                                           -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0

# With the stack first in memory, an overflow traps instead of overwriting data.
$(OUT)/warodds.wasm: $(OBJECTS)
	clang $(TARGET) -mexec-model=reactor -Wl,-z,stack-size=2097152,--stack-first,--strip-all \
	    $^ -o $@

$(OUT)/objects/%.o: %.c web/wasm.mk
	mkdir -p $(@D)
	clang $(FLAGS) -MMD -MP -c $< -o $@

# CMake never compiles src/web, so its lint is here.
.PHONY: lint
lint:
	clang-tidy --quiet $(wildcard src/web/*.c) -- $(FLAGS) -Wall -Wextra -Wconversion -Werror

-include $(OBJECTS:.o=.d)

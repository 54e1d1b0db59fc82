# warodds.wasm: the library and src/web, on dependencies that are compiled from their source.

set(sources ${PROJECT_BINARY_DIR}/../sources)
set(yaml ${sources}/libyaml/src)
add_library(theirs OBJECT ${yaml}/api.c ${yaml}/parser.c ${yaml}/reader.c ${yaml}/scanner.c
            ${sources}/libcsv/libcsv.c ${sources}/utf8proc/utf8proc.c ${sources}/cjson/cJSON.c)
target_include_directories(theirs PRIVATE ${sources}/libyaml/include)
target_compile_options(theirs PRIVATE -w)
# libyaml's own build defines its version. The page never asks for it.
target_compile_definitions(theirs PRIVATE YAML_VERSION_STRING="" YAML_VERSION_MAJOR=0
                           YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0)

# uthash is one header. It is copied, since the folder that it is in holds another C library's too.
find_file(UTHASH_HEADER uthash.h PATHS /usr/include /usr/local/include REQUIRED)
file(COPY ${UTHASH_HEADER} DESTINATION uthash)

# What Library.cmake would otherwise look for on the system.
set(libyaml-dev_FOLDER ${sources}/libyaml/include)
set(libcsv-dev_FOLDER ${sources}/libcsv)
set(libutf8proc-dev_FOLDER ${sources}/utf8proc)
set(libcjson-dev_FOLDER ${sources})
set(uthash-dev_FOLDER ${PROJECT_BINARY_DIR}/uthash)
foreach(package libyaml-dev libcsv-dev libutf8proc-dev libcjson-dev)
  set(${package}_LIBRARY theirs)
endforeach()
set(Iconv_IS_BUILT_IN TRUE)
set(WARODDS_OPENMP OFF)
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
include(cmake/Library.cmake)

# The page has no disk, and src/web reads encodings with the browser's own tables.
file(GLOB left_out src/output/disk/*.c src/sheets/convert.c)
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)

file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.c)
add_executable(warodds-wasm ${web_sources})
set_target_properties(warodds-wasm PROPERTIES OUTPUT_NAME warodds.wasm)
# Only the page calls these files' exports.
target_compile_options(warodds-wasm PRIVATE -Wno-missing-prototypes)
target_link_libraries(warodds-wasm PRIVATE warodds-core theirs)
# With the stack first in memory, an overflow traps instead of overwriting data.
target_link_options(warodds-wasm PRIVATE -mexec-model=reactor
                    LINKER:-z,stack-size=2097152,--stack-first,--strip-all)

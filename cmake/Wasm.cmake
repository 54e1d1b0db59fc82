# warodds.wasm: the library and src/web, on dependencies that are compiled from their source.

include(cmake/FromSource.cmake)
set(Iconv_IS_BUILT_IN TRUE)
set(WARODDS_OPENMP OFF)
include(cmake/Library.cmake)

# The page has no disk, and src/web reads encodings with the browser's own tables.
file(GLOB left_out src/output/disk/*.c src/sheets/convert.c)
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)

# The page opens the sooner, the smaller the module is, so only what fights battles is built for speed.
set(small_sources ${core_sources})
list(FILTER small_sources EXCLUDE REGEX "/src/(base|engine|rules/.*/(fast|rules))/|kernel.c$")
set_property(SOURCE ${small_sources} APPEND PROPERTY COMPILE_OPTIONS -Os)
target_compile_options(theirs PRIVATE -Os)

file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.c)
add_executable(warodds-wasm ${web_sources})
set_target_properties(warodds-wasm PROPERTIES OUTPUT_NAME warodds.wasm)
# Only JavaScript calls these files' exports.
target_compile_options(warodds-wasm PRIVATE -Wno-missing-prototypes)
target_link_libraries(warodds-wasm PRIVATE warodds-core theirs)
# With the stack first in memory, an overflow traps instead of overwriting data. Asked to optimise
# as it links, clang runs any wasm-opt that is installed, which refuses a stripped module's vectors.
target_link_options(warodds-wasm PRIVATE -O0 -mexec-model=reactor
                    LINKER:-z,stack-size=2097152,--stack-first,--strip-all)

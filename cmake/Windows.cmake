# warodds.exe: one file that needs no other, for Windows 10 (version 1903) and later.

# mingw's printf has C's formats and rounding, which Windows's own lacks. gcc checks formats against
# Windows's, and mingw's isnan narrows a double, so those checks are left to the other builds.
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN
                        YAML_DECLARE_STATIC UTF8PROC_STATIC CJSON_HIDE_SYMBOLS XML_STATIC)
add_compile_options(-Wno-format -Wno-conversion)
# On Windows gcc aligns the stack to only 16 bytes, yet spills AVX vectors as if to their own size.
add_compile_options(-Wa,-muse-unaligned-vector-move)

include(cmake/FromSource.cmake)

# posix.h declares what these headers would.
foreach(header iconv.h sys/random.h)
  file(CONFIGURE OUTPUT posix/${header} CONTENT "")
endforeach()
# The console keeps its own history of lines.
file(CONFIGURE OUTPUT posix/editline/readline.h CONTENT "#define add_history(line) ((void)(line))\n")
include_directories(${PROJECT_BINARY_DIR}/posix)
add_compile_options(-include ${PROJECT_SOURCE_DIR}/src/windows/posix.h)
set(Iconv_IS_BUILT_IN TRUE)
set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # so that OpenMP needs no DLL
include(cmake/Library.cmake)

enable_language(RC)
file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c src/windows/*.c src/windows/*.rc)
add_executable(warodds-cli ${program_sources})
set_target_properties(warodds-cli PROPERTIES OUTPUT_NAME warodds)
target_link_libraries(warodds-cli PRIVATE warodds-core theirs bcrypt pthread)
# Each thread gets Linux's 8 MB of stack.
target_link_options(warodds-cli PRIVATE -static -s LINKER:--stack,8388608,--no-insert-timestamp)

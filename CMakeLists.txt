cmake_minimum_required(VERSION 3.18)

file(STRINGS include/warodds/warodds.h version_line REGEX "define WO_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(warodds VERSION ${version} DESCRIPTION "Battle odds for tabletop mass combat" LANGUAGES C)

option(WARODDS_OPENMP "Fight battles on every core" ON)
option(WARODDS_PORTABLE_ONLY "Build no kernel for a particular instruction set" OFF)
option(WARODDS_STRICT "Treat warnings as errors" OFF)
option(BUILD_TESTING "Build the tests, if cmocka is there" ON)
set(WARODDS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would change the last digit of a table from one CPU to another.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>" -Wundef -Wvla)
if(WARODDS_STRICT)
  add_compile_options(-Werror)
endif()
if(WARODDS_SANITIZE)
  add_compile_options(-fsanitize=${WARODDS_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(WO_SANITIZED)
  add_link_options(-fsanitize=${WARODDS_SANITIZE})
endif()
if(WARODDS_SANITIZE MATCHES address)
  # These checks double gcc's time, and AddressSanitizer catches any use of such a pointer.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-sanitize=null,object-size,pointer-overflow>)
endif()

# The toolchains cmake/wasi.cmake and cmake/mingw.cmake each build one file, and nothing else.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  include(cmake/Wasm.cmake)
  return()
elseif(WIN32)
  include(cmake/Windows.cmake)
  return()
endif()

include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

# The program carries the library inside it, but it is shown only the public headers and
# src/front_ends.h.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(warodds-cli ${cli_sources})
set_target_properties(warodds-cli PROPERTIES OUTPUT_NAME warodds)
target_include_directories(warodds-cli PRIVATE include)
find_library(EDIT_LIBRARY edit REQUIRED) # on Debian and Ubuntu: libedit-dev
target_link_libraries(warodds-cli PRIVATE $<LINK_ONLY:warodds-core> ${EDIT_LIBRARY})

include(cmake/Install.cmake)
include(cmake/Package.cmake)

add_subdirectory(bench)

if(BUILD_TESTING)
  # A C++ compiler that `make run` did not find may have been installed since, by `make test`.
  if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()

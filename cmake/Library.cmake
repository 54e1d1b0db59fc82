# warodds-core: every folder of src/ but the front ends, for the program and the tests.
# warodds-shared: the same objects as a shared library, which exports only the public header.

set(dependency_folders "")
set(dependency_libraries "")

# need(PACKAGE HEADER [LIBRARY]), where PACKAGE is Debian's name for it.
macro(need package header)
  find_path(${package}_FOLDER ${header})
  set(found ${${package}_FOLDER})
  list(APPEND dependency_folders ${found})
  if(found AND ${ARGC} GREATER 2)
    find_library(${package}_LIBRARY ${ARGV2})
    set(found ${${package}_LIBRARY})
    list(APPEND dependency_libraries ${found})
  endif()
  if(NOT found)
    message(FATAL_ERROR "warodds needs ${header} and its library (on Debian and Ubuntu: "
                        "${package}). `make` installs all that it needs.")
  endif()
endmacro()

need(libyaml-dev yaml.h yaml)
need(libcsv-dev csv.h csv)
need(libutf8proc-dev utf8proc.h utf8proc)
need(libcjson-dev cjson/cJSON.h cjson)
need(uthash-dev uthash.h)
find_package(Iconv REQUIRED)
if(WARODDS_OPENMP)
  find_package(OpenMP COMPONENTS C)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|web)/[^/]*$")

add_library(warodds-core STATIC ${core_sources})
set_target_properties(warodds-core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(warodds-core PUBLIC include src)
target_include_directories(warodds-core SYSTEM PUBLIC ${dependency_folders})
target_link_libraries(warodds-core PUBLIC ${dependency_libraries} Iconv::Iconv m)
if(WARODDS_OPENMP AND OpenMP_C_FOUND)
  target_link_libraries(warodds-core PUBLIC OpenMP::OpenMP_C)
endif()

# A source whose name ends in kernel.c is a vector kernel. The library has its portable build, and on
# x86-64 one more for each instruction set. Only these may use instructions that the CPU could lack.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS src/*kernel.c)

# build_kernels(INSTRUCTION_SET LANES FLAG...)
function(build_kernels set lanes)
  add_library(kernels-${set} OBJECT ${kernel_sources})
  set_target_properties(kernels-${set} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(kernels-${set} PRIVATE include src)
  target_include_directories(kernels-${set} SYSTEM PRIVATE ${dependency_folders})
  target_compile_definitions(kernels-${set} PRIVATE WO_INSTRUCTION_SET=${set} WO_LANES=${lanes})
  target_compile_options(kernels-${set} PRIVATE ${ARGN})
  target_sources(warodds-core PRIVATE $<TARGET_OBJECTS:kernels-${set}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  build_kernels(sse4 8 -msse4.1)
  build_kernels(avx2 16 -mavx2 -mpopcnt)
  build_kernels(avx512 32 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2 -mpopcnt)
endif()

# Lanes that hold no battle are worked out with the rest and then masked, and their sums may overflow.
list(FILTER kernel_sources EXCLUDE REGEX "war_kernel.c$")
set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -fwrapv)

add_library(warodds-shared SHARED $<TARGET_OBJECTS:warodds-core>)
add_library(warodds::warodds ALIAS warodds-shared)
target_link_libraries(warodds-shared PRIVATE warodds-core)
target_link_options(warodds-shared PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_include_directories(warodds-shared
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Before 1.0, a new minor version may break programs built against an older one.
set_target_properties(warodds-shared PROPERTIES OUTPUT_NAME warodds EXPORT_NAME warodds
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# A style sheet or a starter scenario under src/ is built in: NAME.inc lists its bytes and a 0.
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     src/*.css src/*.yaml src/*.txt)
foreach(name IN LISTS embedded_files)
  file(READ src/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}0\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/${name})
endforeach()
target_include_directories(warodds-core PRIVATE ${PROJECT_BINARY_DIR}/embedded)

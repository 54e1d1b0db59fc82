# warodds-core: every folder of src/ but the front ends, for the program and the tests.
# Dependencies.cmake or FromSource.cmake comes before this.

find_package(Iconv REQUIRED)
if(WARODDS_OPENMP)
  find_package(OpenMP COMPONENTS C)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|web|windows)/[^/]*$")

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

if(WARODDS_PORTABLE_ONLY)
  target_compile_definitions(warodds-core PUBLIC WO_PORTABLE_ONLY)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  # gcc would make each constant vector anew inside a loop, with three instructions in place of a load.
  set(tuning $<$<C_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec>)
  build_kernels(sse4 8 -msse4.1 ${tuning})
  build_kernels(avx2 16 -mavx2 -mpopcnt ${tuning})
  build_kernels(avx512 32 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2 -mpopcnt ${tuning})
endif()

# The kernels for wars are built once more with 64-bit columns (src/rules/war/columns.h). They put
# figures that are small in any war, such as days, into columns and take them out again.
function(build_wide_kernels)
  list(FILTER kernel_sources INCLUDE REGEX "war[/_]kernel.c$")
  build_kernels(wide 8 -DWO_WIDE -Wno-conversion)
endfunction()
build_wide_kernels()

# Lanes that hold no battle are worked out with the rest and then masked, and their sums may overflow.
list(FILTER kernel_sources EXCLUDE REGEX "war_kernel.c$")
set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS -fwrapv)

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

# A toolchain that compiles for WebAssembly, with Debian's clang and wasi-libc.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)

find_program(CMAKE_C_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_C_COMPILER_LAUNCHER)
  unset(CMAKE_C_COMPILER_LAUNCHER CACHE)
endif()

# The baseline is a library of its own, since the tests also hold the engine against it.
add_library(textbook STATIC textbook.c)
target_compile_options(textbook PRIVATE -O2)
target_include_directories(textbook PUBLIC .)
target_link_libraries(textbook PUBLIC warodds-core)

add_executable(warodds-bench main.c cases.c commands.c large_inputs.c speed.c timing.c)
target_compile_definitions(warodds-bench PRIVATE
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\""
  "PROGRAM=\"$<TARGET_FILE:warodds-cli>\"")
add_dependencies(warodds-bench warodds-cli)
target_link_libraries(warodds-bench PRIVATE textbook)
set_target_properties(warodds-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

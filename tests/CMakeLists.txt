# Each test_NAME.c is a cmocka program, and each test_NAME.sh a script that is given the program.

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT (CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY))
  message(STATUS "cmocka was not found, so the tests will not be built")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC . ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test-support PUBLIC warodds-core ${CMOCKA_LIBRARY})

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
find_path(PCG_INCLUDE_DIR pcg_random.hpp)
include(CheckLanguage)
check_language(CXX)
if(PCG_INCLUDE_DIR AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
else()
  message(STATUS "test_dice needs a C++ compiler and the PCG headers, so it will not be built")
  list(FILTER programs EXCLUDE REGEX "test_dice")
endif()
if(APPLE) # its linker has no --wrap
  list(FILTER programs EXCLUDE REGEX "test_(allocation|memory)")
endif()
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

target_link_libraries(test_textbook PRIVATE textbook)
if(TARGET test_dice)
  target_sources(test_dice PRIVATE support/pcg_oracle.cpp)
  target_include_directories(test_dice SYSTEM PRIVATE ${PCG_INCLUDE_DIR})
endif()
if(TARGET test_allocation)
  target_link_options(test_allocation PRIVATE
                      "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc")
endif()
if(TARGET test_memory)
  target_link_options(test_memory PRIVATE
                      "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup,--wrap=free")
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:warodds-cli>
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# Finds the libraries that warodds uses, where the system has them.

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
need(libexpat1-dev expat.h expat)
need(libminizip-dev minizip/unzip.h minizip)
need(zlib1g-dev zlib.h z)

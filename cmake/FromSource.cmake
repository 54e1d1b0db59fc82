# theirs: the libraries that warodds uses, compiled from the source that scripts/sources.sh fetches.
# This is for WebAssembly and Windows, where no package has them.

set(sources ${PROJECT_SOURCE_DIR}/build/sources)
set(yaml ${sources}/libyaml/src)
set(expat ${sources}/expat/expat/lib)
set(zlib ${sources}/zlib)
set(minizip ${zlib}/contrib/minizip)
add_library(theirs OBJECT
  ${yaml}/api.c ${yaml}/parser.c ${yaml}/reader.c ${yaml}/scanner.c
  ${sources}/libcsv/libcsv.c ${sources}/utf8proc/utf8proc.c ${sources}/cjson/cJSON.c
  ${expat}/xmlparse.c ${expat}/xmlrole.c ${expat}/xmltok.c
  ${zlib}/adler32.c ${zlib}/crc32.c ${zlib}/deflate.c ${zlib}/inffast.c ${zlib}/inflate.c
  ${zlib}/inftrees.c ${zlib}/trees.c ${zlib}/zutil.c
  ${minizip}/ioapi.c ${minizip}/unzip.c ${minizip}/zip.c)
target_compile_options(theirs PRIVATE -w -O2)

# What their own builds would define. Nothing asks libyaml for its version.
target_compile_definitions(theirs PRIVATE NOCRYPT USE_FILE32API YAML_VERSION_STRING=""
                           YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0)
file(CONFIGURE OUTPUT theirs/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_NS 1
#define XML_DTD 1
#define XML_GE 1
#define XML_CONTEXT_BYTES 0
#define XML_POOR_ENTROPY 1
]])

# uthash is one header. It is copied, since the folder that it is in holds another C library's too.
find_file(UTHASH_HEADER uthash.h PATHS /usr/include /usr/local/include REQUIRED)
file(COPY ${UTHASH_HEADER} DESTINATION theirs)

set(dependency_folders ${sources} ${sources}/libyaml/include ${sources}/libcsv ${sources}/utf8proc
                       ${expat} ${zlib} ${zlib}/contrib ${PROJECT_BINARY_DIR}/theirs)
set(dependency_libraries "")
target_include_directories(theirs PRIVATE ${dependency_folders})

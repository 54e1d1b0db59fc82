/* A zip of XML parts in memory, through minizip and expat. */
#include <errno.h>
#include <expat.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <string.h>
#include <strings.h>

#include "sheets/sheets.h"

enum { MOST_UNPACKED_MB = 100, MOST_PARTS = 10000, MOST_XML_DEPTH = 64 };

/* ---- minizip's file, in memory ---- */

static voidpf open_memory(voidpf memory, const void *name, int mode) {
    (void)name;
    (void)mode;
    return memory;
}

static uLong read_memory(voidpf memory, voidpf stream, void *to, uLong wanted) {
    (void)stream;
    wo_zip_memory *m = memory;
    size_t size = WO_MIN(wanted, m->size - m->at);
    memcpy(to, m->bytes + m->at, size);
    m->at += size;
    return (uLong)size;
}

static uLong write_memory(voidpf memory, voidpf stream, const void *from, uLong size) {
    (void)stream;
    wo_zip_memory *m = memory;
    size_t over = WO_MIN(size, m->size - m->at);
    if (over > 0) {
        memcpy(m->written->bytes + m->at, from, over);
    }
    wo_text_append(m->written, (const char *)from + over, size - over);
    m->size = m->written->length;
    m->at = WO_MIN(m->at + size, m->size);
    return m->written->failed ? 0 : size;
}

static ZPOS64_T tell_memory(voidpf memory, voidpf stream) {
    (void)stream;
    return ((const wo_zip_memory *)memory)->at;
}

static long seek_memory(voidpf memory, voidpf stream, ZPOS64_T offset, int origin) {
    (void)stream;
    wo_zip_memory *m = memory;
    size_t from = origin == ZLIB_FILEFUNC_SEEK_CUR   ? m->at
                  : origin == ZLIB_FILEFUNC_SEEK_END ? m->size
                                                     : 0;
    if (offset > m->size - from) {
        return -1;
    }
    m->at = from + (size_t)offset;
    return 0;
}

static int do_nothing(voidpf memory, voidpf stream) {
    (void)memory;
    (void)stream;
    return 0;
}

static zlib_filefunc64_def in_memory(wo_zip_memory *memory) {
    return (zlib_filefunc64_def){open_memory, read_memory, write_memory, tell_memory,
                                 seek_memory, do_nothing,  do_nothing,   memory};
}

/* ---- Opening ---- */

static wo_place whole_file(const wo_package *package) {
    return (wo_place){package->file, 1, 1};
}

/* minizip has no other way than errno to tell a lack of memory from damage. */
bool wo_package_refuse(const wo_package *package) {
    return errno == ENOMEM ? wo_fail_memory(package->error)
                           : wo_refuse(package->error, whole_file(package),
                                       "this cannot be read as a workbook: it is damaged, or of "
                                       "another kind; open it and save it as .xlsx or CSV");
}

bool wo_package_open(wo_package *package, const char *file, const char *bytes, size_t size,
                     wo_error *error) {
    *package = (wo_package){file, {.bytes = bytes, .size = size}, .error = error};
    zlib_filefunc64_def functions = in_memory(&package->memory);
    unz_global_info64 whole;
    errno = 0;
    package->zip = unzOpen2_64("", &functions);
    if (!package->zip || unzGetGlobalInfo64(package->zip, &whole) != UNZ_OK) {
        return wo_package_refuse(package);
    }
    return whole.number_entry <= MOST_PARTS ||
           wo_refuse(error, whole_file(package), "this workbook is over the limit of %s parts",
                     wo_grouped(MOST_PARTS).text);
}

void wo_package_close(wo_package *package) {
    if (package->zip) {
        unzClose(package->zip);
    }
}

/* ---- Reading a part ---- */

/* Appends the open part, and closes it. minizip gives no more than the size that the zip states. */
static bool take_bytes(wo_package *package, wo_text *bytes) {
    char chunk[16 << 10];
    int size;
    while ((size = unzReadCurrentFile(package->zip, chunk, sizeof chunk)) > 0 && !bytes->failed) {
        wo_text_append(bytes, chunk, (size_t)size);
    }
    bool is_whole = unzCloseCurrentFile(package->zip) == UNZ_OK && size == 0;
    return bytes->failed ? wo_blame_memory(package->error) : is_whole || wo_package_refuse(package);
}

/* Also makes it the part in hand. */
bool wo_package_has(const wo_package *package, const char *part) {
    enum { ANY_LETTER_CASE = 2 };
    return part && unzLocateFile(package->zip, part, ANY_LETTER_CASE) == UNZ_OK;
}

static bool unpack(wo_package *package, const char *part, wo_text *bytes) {
    unz_file_info64 info;
    if (!wo_package_has(package, part) ||
        unzGetCurrentFileInfo64(package->zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) {
        return wo_package_refuse(package);
    }
    if (info.uncompressed_size > ((size_t)MOST_UNPACKED_MB << 20) - package->unpacked) {
        return wo_refuse(package->error, whole_file(package),
                         "unpacked, this workbook is over the limit of %d MB; copy the sheet "
                         "into a workbook of its own, or save it as CSV",
                         MOST_UNPACKED_MB);
    }
    package->unpacked += (size_t)info.uncompressed_size;
    return unzOpenCurrentFile(package->zip) == UNZ_OK ? take_bytes(package, bytes)
                                                      : wo_package_refuse(package);
}

typedef struct {
    XML_Parser parser;
    wo_xml_handler handler;
    wo_text text;
    int depth;
    const wo_error *error;
} xml_reader;

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *wo_xml_attribute(const wo_xml_tag *tag, const char *name) {
    for (const char **pair = tag->attributes; *pair; pair += 2) {
        if (!strcmp(without_prefix(pair[0]), name)) {
            return pair[1];
        }
    }
    return "";
}

static void pass_on(xml_reader *r, const char *name, const char **attributes) {
    void (*handle)(void *, const wo_xml_tag *) = attributes ? r->handler.start : r->handler.end;
    size_t start = (size_t)XML_GetCurrentByteIndex(r->parser);
    wo_xml_tag tag = {without_prefix(name), attributes, r->text.length ? r->text.bytes : "", start,
                      start + (size_t)XML_GetCurrentByteCount(r->parser)};
    r->depth += attributes ? 1 : -1;
    if (r->depth > MOST_XML_DEPTH || !wo_ok(r->error) || r->text.failed) {
        XML_StopParser(r->parser, XML_FALSE);
    } else if (handle) {
        handle(r->handler.context, &tag);
    }
    r->text.length = 0;
}

static void on_start(void *reader, const char *name, const char **attributes) {
    pass_on(reader, name, attributes);
}

static void on_end(void *reader, const char *name) {
    pass_on(reader, name, NULL);
}

static void on_text(void *reader, const char *text, int length) {
    wo_text_append(&((xml_reader *)reader)->text, text, (size_t)length);
}

/* No workbook has a document type, and its entities could make a small file huge. */
static void on_doctype(void *reader, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name;
    (void)system;
    (void)public;
    (void)has_subset;
    XML_StopParser(((xml_reader *)reader)->parser, XML_FALSE);
}

bool wo_package_read(wo_package *package, const char *part, wo_text *xml, wo_xml_handler handler) {
    if (!wo_ok(package->error) || !unpack(package, part, xml)) {
        return false;
    }
    xml_reader r = {XML_ParserCreate(NULL), handler, .error = package->error};
    if (!r.parser) {
        return wo_fail_memory(package->error);
    }
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    XML_Parse(r.parser, wo_text_string(xml), (int)xml->length, XML_TRUE);
    if (r.text.failed || XML_GetErrorCode(r.parser) == XML_ERROR_NO_MEMORY) {
        wo_fail_memory(package->error);
    } else if (XML_GetErrorCode(r.parser) != XML_ERROR_NONE) {
        wo_package_refuse(package);
    }
    XML_ParserFree(r.parser);
    wo_text_free(&r.text);
    return wo_ok(package->error);
}

/* ---- Writing ---- */

/* A fixed date, so that the same change gives the same bytes. */
static const zip_fileinfo UNDATED = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};

static bool add_part(zipFile zip, const char *name, const wo_text *xml) {
    return zipOpenNewFileInZip(zip, name, &UNDATED, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                               Z_DEFAULT_COMPRESSION) == ZIP_OK &&
           zipWriteInFileInZip(zip, wo_text_string(xml), (unsigned)xml->length) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

/* Without unpacking it, so that pictures cost nothing. */
static bool copy_part(wo_package *package, zipFile zip, const char *name,
                      const unz_file_info64 *info) {
    enum { STILL_PACKED = 1 };
    int method;
    int level;
    wo_text packed = {0};
    bool copied =
        unzOpenCurrentFile2(package->zip, &method, &level, STILL_PACKED) == UNZ_OK &&
        take_bytes(package, &packed) &&
        zipOpenNewFileInZip2(zip, name, &UNDATED, NULL, 0, NULL, 0, NULL, method, level,
                             STILL_PACKED) == ZIP_OK &&
        zipWriteInFileInZip(zip, wo_text_string(&packed), (unsigned)packed.length) == ZIP_OK &&
        zipCloseFileInZipRaw64(zip, info->uncompressed_size, info->crc) == ZIP_OK;
    wo_text_free(&packed);
    return copied;
}

/* Parts that overlap could make the copy far larger than the file, so their sizes are added up. */
static bool write_part(wo_package *package, zipFile zip, const wo_new_part *parts, size_t count,
                       uint64_t *copied) {
    char name[1024] = "";
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(package->zip, &info, name, sizeof name - 1, NULL, 0, NULL, 0) !=
            UNZ_OK ||
        info.compressed_size > package->memory.size - *copied) {
        return false;
    }
    *copied += info.compressed_size;
    for (const wo_new_part *part = parts; part < parts + count; part++) {
        if (part->name && !strcasecmp(part->name, name)) {
            return !part->xml || add_part(zip, name, part->xml);
        }
    }
    return copy_part(package, zip, name, &info);
}

bool wo_package_write(wo_package *package, const wo_new_part *parts, size_t count, wo_text *bytes) {
    wo_zip_memory memory = {.written = bytes};
    zlib_filefunc64_def functions = in_memory(&memory);
    zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
    int status = zip ? unzGoToFirstFile(package->zip) : UNZ_INTERNALERROR;
    for (uint64_t copied = 0;
         status == UNZ_OK && write_part(package, zip, parts, count, &copied);) {
        status = unzGoToNextFile(package->zip);
    }
    bool is_whole = zip && zipClose(zip, NULL) == ZIP_OK && status == UNZ_END_OF_LIST_OF_FILE;
    return bytes->failed ? wo_blame_memory(package->error) : is_whole || wo_package_refuse(package);
}

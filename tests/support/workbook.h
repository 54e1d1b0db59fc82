/* Makes a workbook from its XML, without the libraries that read one. The fuzzer uses it too. */
#ifndef WO_TESTS_WORKBOOK_H
#define WO_TESTS_WORKBOOK_H

#include <string.h>
#include <zlib.h>

#include "base/base.h"

typedef struct {
    const char *name, *xml; /* a part with no XML is left out */
} zip_part;

static inline void put_number(wo_text *zip, size_t number, int bytes) {
    for (int i = 0; i < bytes; i++) {
        wo_text_append(zip, &(char){(char)((uint64_t)number >> 8 * i)}, 1);
    }
}

/* What a part's own header and its entry in the directory share. It is stored, not packed. */
static inline void put_part_header(wo_text *zip, const zip_part *part) {
    size_t size = strlen(part->xml);
    put_number(zip, 20, 2);
    put_number(zip, 0, 8);
    put_number(zip, crc32(0, (const Bytef *)part->xml, (uInt)size), 4);
    put_number(zip, size, 4);
    put_number(zip, size, 4);
    put_number(zip, strlen(part->name), 4);
}

static inline wo_text zip_of(const zip_part *parts, size_t count) {
    wo_text zip = {0};
    wo_text directory = {0};
    size_t entries = 0;
    for (const zip_part *part = parts; part < parts + count; part++) {
        if (part->xml) {
            wo_text_append(&directory, "PK\1\2\24", 6);
            put_part_header(&directory, part);
            put_number(&directory, 0, 8);
            put_number(&directory, 0, 2);
            put_number(&directory, zip.length, 4);
            wo_text_puts(&directory, part->name);
            wo_text_puts(&zip, "PK\3\4");
            put_part_header(&zip, part);
            wo_text_printf(&zip, "%s%s", part->name, part->xml);
            entries++;
        }
    }
    size_t start = zip.length;
    wo_text_append(&zip, wo_text_string(&directory), directory.length);
    wo_text_append(&zip, "PK\5\6\0\0\0", 8);
    put_number(&zip, entries, 2);
    put_number(&zip, entries, 2);
    put_number(&zip, directory.length, 4);
    put_number(&zip, start, 4);
    put_number(&zip, 0, 2);
    wo_text_free(&directory);
    return zip;
}

/* Whole parts, any of which may be NULL. In `index`, the ids are s1 to s3 and "chart". */
typedef struct {
    const char *sheets[3], *strings, *styles, *index;
} workbook_parts;

#define WORKBOOK_LINK(id, type, target)                                                            \
    "<Relationship Id='" id "' Type='http://example.org/" type "' Target='" target "'/>"

static inline wo_text workbook_of(workbook_parts book) {
    const zip_part parts[] = {
        {"xl/workbook.xml",
         book.index ? book.index : "<workbook><sheet name='Host' r:id='s1'/></workbook>"},
        {"xl/_rels/workbook.xml.rels",
         "<Relationships>" WORKBOOK_LINK("s1", "worksheet", "1.xml")
             WORKBOOK_LINK("s2", "worksheet", "/xl/2.xml") WORKBOOK_LINK("s3", "worksheet", "3.xml")
                 WORKBOOK_LINK("chart", "chartsheet", "chart.xml")
                     WORKBOOK_LINK("a", "sharedStrings", "strings.xml")
                         WORKBOOK_LINK("b", "styles", "styles.xml") "</Relationships>"},
        {"xl/1.xml", book.sheets[0]},
        {"xl/2.xml", book.sheets[1]},
        {"xl/3.xml", book.sheets[2]},
        {"xl/strings.xml", book.strings},
        {"xl/styles.xml", book.styles},
    };
    return zip_of(parts, WO_COUNT(parts));
}

#endif

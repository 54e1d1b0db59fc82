/* iconv on Windows's own code pages, a character at a time, by way of UTF-16. */
#include <errno.h>
#include <stdbool.h>
#include <wchar.h>
#include <windows.h>

#include "base/base.h"

/* The first two are Windows's numbers. The third has a mark that says which of them it is. */
enum { UTF16_LE = 1200, UTF16_BE = 1201, UTF16_MARKED = 1 };
enum { BYTE_ORDER_MARK = 0xFEFF, LONGEST_CODE = 4 };

struct wo_converter {
    UINT from, to;
};

typedef struct {
    WCHAR units[2];
    int count;
} character;

/* ---- Names, in lower case and without punctuation ---- */

static const struct {
    const char *name;
    UINT page;
} NAMES[] = {
    {"utf8", CP_UTF8}, {"utf16", UTF16_MARKED}, {"utf16le", UTF16_LE}, {"utf16be", UTF16_BE},
    {"ascii", 20127},  {"usascii", 20127},      {"latin1", 28591},     {"latin2", 28592},
    {"latin9", 28605}, {"macintosh", 10000},    {"macroman", 10000},   {"koi8r", 20866},
    {"koi8u", 21866},  {"shiftjis", 932},       {"sjis", 932},         {"eucjp", 20932},
    {"gbk", 936},      {"gb2312", 936},         {"gb18030", 54936},    {"euckr", 949},
    {"big5", 950},     {"tis620", 874},
};

/* Those that end in a number, which is added to `page`. */
static const struct {
    const char *start;
    UINT page;
} FAMILIES[] = {{"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}};

/* 0 if there is none. */
static UINT page_named(const char *given) {
    char name[32] = "";
    for (size_t length = 0; *given && length + 1 < sizeof name; given++) {
        name[length] = *given == '-' || *given == '_' ? '\0' : (char)tolower((unsigned char)*given);
        length += name[length] != '\0';
    }
    for (size_t i = 0; i < WO_COUNT(NAMES); i++) {
        if (!strcmp(name, NAMES[i].name)) {
            return NAMES[i].page;
        }
    }
    for (size_t i = 0; i < WO_COUNT(FAMILIES); i++) {
        size_t length = strlen(FAMILIES[i].start);
        char *end = NULL;
        UINT page = FAMILIES[i].page + strtoul(name + length, &end, 10);
        if (!strncmp(name, FAMILIES[i].start, length) && !*end && IsValidCodePage(page)) {
            return page;
        }
    }
    return 0;
}

iconv_t iconv_open(const char *to, const char *from) {
    struct wo_converter pages = {page_named(from), page_named(to)};
    errno = EINVAL;
    iconv_t converter = pages.from && pages.to ? malloc(sizeof pages) : NULL;
    return converter ? memcpy(converter, &pages, sizeof pages) : (iconv_t)-1;
}

int iconv_close(iconv_t converter) {
    free(converter);
    return 0;
}

/* ---- One character. Each gives its number of bytes, or 0 if it cannot be converted. ---- */

static int read_utf16(UINT page, const unsigned char *bytes, size_t size, character *c) {
    int high = page == UTF16_LE;
    for (c->count = 0; c->count < 2 && size >= 2; size -= 2, bytes += 2) {
        WCHAR unit = c->units[c->count++] = (WCHAR)(bytes[high] << 8 | bytes[!high]);
        if (!IS_HIGH_SURROGATE(unit)) {
            return (c->count == 2) == IS_LOW_SURROGATE(unit) ? 2 * c->count : 0;
        }
    }
    return 0;
}

static int read_character(UINT page, const char *bytes, size_t size, character *c) {
    if (page == UTF16_LE || page == UTF16_BE) {
        return read_utf16(page, (const unsigned char *)bytes, size, c);
    }
    for (int length = 1; length <= LONGEST_CODE && (size_t)length <= size; length++) {
        c->count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, length, c->units, 2);
        if (c->count) {
            return length;
        }
    }
    return 0;
}

static int write_character(UINT page, character c, char bytes[LONGEST_CODE]) {
    if (page == UTF16_LE || page == UTF16_BE) {
        for (int i = 0; i < 2 * c.count; i++) {
            bytes[i] = (char)(c.units[i / 2] >> (i % 2 == (page == UTF16_LE) ? 8 : 0));
        }
        return 2 * c.count;
    }
    /* Windows writes something like a character that a code page lacks, so it is read back. */
    character again = {0};
    int length = WideCharToMultiByte(page, 0, c.units, c.count, bytes, LONGEST_CODE, NULL, NULL);
    read_character(page, bytes, (size_t)length, &again);
    bool is_same = again.count == c.count && !wmemcmp(again.units, c.units, (size_t)c.count);
    return is_same ? length : 0;
}

/* ---- Text ---- */

static void take_mark(iconv_t converter, char **in, size_t *unread) {
    character mark = {0};
    read_character(UTF16_LE, *in, *unread, &mark);
    converter->from = mark.units[0] == 0xFFFE ? UTF16_BE : UTF16_LE;
    if (mark.units[0] == 0xFFFE || mark.units[0] == BYTE_ORDER_MARK) {
        *in += 2;
        *unread -= 2;
    }
}

size_t iconv(iconv_t converter, char **in, size_t *unread, char **out, size_t *room) {
    if (in && converter->from == UTF16_MARKED) {
        take_mark(converter, in, unread);
    }
    while (in && *unread) {
        character c = {{BYTE_ORDER_MARK}, 1};
        char bytes[LONGEST_CODE];
        bool is_mark = converter->to == UTF16_MARKED;
        converter->to = is_mark ? UTF16_LE : converter->to;
        size_t taken = is_mark ? 0 : (size_t)read_character(converter->from, *in, *unread, &c);
        size_t length = taken || is_mark ? (size_t)write_character(converter->to, c, bytes) : 0;
        if (length == 0 || length > *room) {
            errno = length ? E2BIG : EILSEQ;
            return (size_t)-1;
        }
        *out = (char *)memcpy(*out, bytes, length) + length;
        *room -= length;
        *in += taken;
        *unread -= taken;
    }
    return 0;
}

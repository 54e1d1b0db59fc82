/* A file's bytes as a sheet's text: CSV in the encoding that the scenario gives, or the right
 * sheet of a workbook. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "sheets/sheets.h"

/* ---- Encodings ---- */

typedef wo_conversion converter(const char *encoding, const char *in, size_t size, wo_text *out);

/* Takes the name as given, or else with '-' for space and '_', as in any word of a scenario. To
 * iconv, an empty name is the locale's encoding and a '/' starts options that drop bytes. */
static bool convert(converter *function, const wo_node *encoding, const char *in, size_t size,
                    wo_text *out, wo_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s", encoding->text);
    bool is_name = *name >= '0' && *name <= 'z' && !strchr(name, '/');
    wo_conversion result = is_name ? function(name, in, size, out) : WO_UNKNOWN_ENCODING;
    if (is_name && result == WO_UNKNOWN_ENCODING) {
        for (char *gap = name; (gap = strpbrk(gap, " _")) != NULL;) {
            *gap = '-';
        }
        result = function(name, in, size, out);
    }
    if (out->failed) {
        wo_blame_memory(error);
    } else if (result == WO_UNKNOWN_ENCODING) {
        wo_refuse(error, encoding->place,
                  "'%.40s' is not an encoding that this system knows; use a name such as utf-8, "
                  "utf-16, windows-1252, latin1 or shift_jis",
                  encoding->text);
    }
    return result == WO_CONVERTED && wo_ok(error);
}

static const char *end_of_valid_text(const char *text) {
    for (;;) {
        while ((signed char)*text > 0) {
            text++;
        }
        const char *next = text;
        if (!*text || wo_utf8_next(&next) == WO_UTF8_INVALID) {
            return text;
        }
        text = next;
    }
}

/* JSON is always UTF-8, and so is a file that starts with its mark, whatever the scenario says. */
static const wo_node *encoding_of(const wo_sheet_file *file) {
    return wo_after_mark(file->bytes) != file->bytes || wo_is_json(file->bytes) ? NULL
                                                                                : file->encoding;
}

static bool decode(wo_sheet_text *text, const wo_sheet_file *file, wo_error *error) {
    const wo_node *encoding = encoding_of(file);
    bool is_whole = !encoding || convert(wo_convert_to_utf8, encoding, file->bytes, file->size,
                                         &text->room, error);
    const char *start = encoding ? wo_text_string(&text->room) : file->bytes;
    const char *end = end_of_valid_text(start);
    text->text = wo_after_mark(start);
    text->has_mark = text->text != start;
    return (is_whole && end == start + (encoding ? text->room.length : file->size)) ||
           wo_refuse(
               error, wo_place_after((wo_place){file->file, 1, 1}, text->text, end),
               "this is not %.40s text; save the file as \"CSV UTF-8\", or name its encoding at "
               "the top of the scenario: 'encoding: windows-1252' for Excel's plain CSV in western "
               "Europe and the Americas, 'encoding: utf-16' for its Unicode Text",
               encoding ? encoding->text : "UTF-8");
}

bool wo_sheet_text_encode(const wo_text *text, const wo_sheet_file *file, wo_text *bytes,
                          wo_error *error) {
    const wo_node *encoding = encoding_of(file);
    if (!encoding) {
        wo_text_append(bytes, wo_text_string(text), text->length);
        return !bytes->failed || wo_blame_memory(error);
    }
    return convert(wo_convert_from_utf8, encoding, wo_text_string(text), text->length, bytes,
                   error) ||
           wo_refuse(error, encoding->place, "the roster cannot be written as %.40s",
                     encoding->text);
}

/* ---- Which sheet of a workbook ---- */

size_t wo_length_without_sheet(const char *name) {
    for (const char *dot = name; (dot = strchr(dot, '.')) != NULL; dot++) {
        if (!strncasecmp(dot, ".xlsx#", 6) || !strncasecmp(dot, ".xlsm#", 6)) {
            return (size_t)(dot - name) + 5;
        }
    }
    return strlen(name);
}

/* How likely a sheet is to be the one that is meant. */
typedef enum {
    EMPTY,
    HIDDEN,
    LACKS_HEADINGS,
    LACKS_A_HEADING,
    OTHER_KIND, /* a roster, where a bestiary is wanted */
    FITS,
} sheet_fit;

static sheet_fit fit_of(const wo_sheet_text *text, const wo_headings *wanted, wo_error *error) {
    const wo_headings as_roster = {.kind = WO_ROSTER, .wanted = wanted->wanted};
    wo_heading_row found = wo_find_headings(text, wanted, error);
    if (!found.is_complete) {
        return found.roles > 0 ? LACKS_A_HEADING : *text->text ? LACKS_HEADINGS : EMPTY;
    }
    return wanted->kind == WO_BESTIARY && wo_find_headings(text, &as_roster, error).is_complete
               ? OTHER_KIND
               : FITS;
}

typedef struct {
    wo_workbook book;
    const wo_headings *wanted;
    wo_sheet_text *text; /* of the first of `best` */
    wo_lines best;       /* the titles of the sheets that fit best so far */
    sheet_fit fit;
    wo_arena *arena;
    wo_error *error;
} sheet_search;

static void consider(sheet_search *s, const wo_worksheet *sheet) {
    wo_sheet_text text = {.file = s->text->file, .title = sheet->title};
    sheet_fit fit =
        wo_workbook_read(&s->book, sheet, &text) ? fit_of(&text, s->wanted, s->error) : EMPTY;
    fit = sheet->is_hidden ? WO_MIN(fit, HIDDEN) : fit;
    text.title = wo_arena_string(s->arena, sheet->title);
    if (fit > s->fit || s->best.count == 0) {
        wo_sheet_text worse = *s->text;
        *s->text = text;
        wo_sheet_text_free(&worse);
        s->fit = fit;
        s->best = (wo_lines){0};
    } else {
        wo_sheet_text_free(&text);
    }
    if (fit == s->fit) {
        wo_lines_add(s->arena, &s->best, text.title);
    }
}

static void consider_all(sheet_search *s) {
    s->best = (wo_lines){0};
    for (size_t i = 0; i < s->book.sheet_count && wo_ok(s->error); i++) {
        if (!s->book.sheets[i].is_hidden || s->best.count == 0 || s->fit <= HIDDEN) {
            consider(s, &s->book.sheets[i]);
        }
    }
}

/* An exact title comes first, since two may differ only as "Day 1" and "Day-1" do. */
static const wo_worksheet *sheet_called(const wo_workbook *book, const char *title) {
    const wo_worksheet *found = NULL;
    for (const wo_worksheet *sheet = book->sheets; sheet < book->sheets + book->sheet_count;
         sheet++) {
        if (!strcmp(sheet->title, title) || (!found && wo_same_word(sheet->title, title))) {
            found = sheet;
        }
    }
    return found;
}

static const char *listed(wo_lines titles, wo_arena *arena) {
    enum { MOST_LISTED = 8 };
    wo_text list = {0};
    for (size_t i = 0; i < WO_MIN(titles.count, MOST_LISTED); i++) {
        const char *before = i == 0 ? "" : i + 1 < titles.count ? ", " : " and ";
        wo_text_printf(&list, "%s'%.60s'", before, titles.items[i]);
    }
    wo_text_puts(&list, titles.count > MOST_LISTED ? " and more" : "");
    return wo_arena_take(arena, &list);
}

static void take_named_sheet(sheet_search *s, const wo_node *name, const char *title) {
    const wo_worksheet *sheet = sheet_called(&s->book, title + strspn(title, " "));
    if (sheet) {
        consider(s, sheet);
        return;
    }
    wo_lines all = {0};
    for (size_t i = 0; i < s->book.sheet_count; i++) {
        wo_lines_add(s->arena, &all, s->book.sheets[i].title);
    }
    wo_refuse(s->error, name->place, "%.200s has no sheet of cells called '%.80s'; it has %s",
              s->text->file, title, listed(all, s->arena));
    s->error->remedy = WO_REMEDY_CHOOSE_SHEET;
}

static void find_sheet(sheet_search *s, const wo_node *name, const char *const *titles) {
    for (; *titles && s->fit != FITS && wo_ok(s->error); titles++) {
        const wo_worksheet *sheet = sheet_called(&s->book, *titles);
        if (sheet) {
            consider(s, sheet);
        }
    }
    if (s->fit == FITS) {
        return;
    }
    consider_all(s);
    if (s->best.count > 1 && (s->fit == HIDDEN || s->fit >= OTHER_KIND) && wo_ok(s->error)) {
        wo_refuse(s->error, name->place,
                  "the sheets %s could each be the one that is meant; name one, as in %.200s#%.60s",
                  listed(s->best, s->arena), name->text, s->best.items[0]);
        s->error->remedy = WO_REMEDY_CHOOSE_SHEET;
    }
}

/* ---- Any file ---- */

/* Goes by the bytes and not the name, since the page keeps a cut monster list under its old one. */
bool wo_sheet_text_read(wo_sheet_text *text, const wo_sheet_file *file, const wo_headings *wanted,
                        const char *const *titles, wo_arena *arena, wo_error *error) {
    static const char OLD_OR_LOCKED[] = "\xD0\xCF\x11\xE0";
    *text = (wo_sheet_text){.file = file->file, .text = ""};
    if (!strncmp(file->bytes, OLD_OR_LOCKED, strlen(OLD_OR_LOCKED))) {
        return wo_refuse(error, (wo_place){file->file, 1, 1},
                         "this is an old .xls workbook, or one with a password; save it as .xlsx "
                         "without one, or as CSV");
    }
    if (!wo_is_zip(file->bytes)) {
        return decode(text, file, error);
    }
    sheet_search s = {.wanted = wanted, .text = text, .arena = arena, .error = error};
    const char *title = file->name->text + wo_length_without_sheet(file->name->text);
    if (wo_workbook_open(&s.book, file, error)) {
        if (*title) {
            take_named_sheet(&s, file->name, title + 1);
        } else {
            find_sheet(&s, file->name, titles);
        }
    }
    if (wo_ok(error) && s.book.sheet_count > 1) {
        text->file = wo_arena_printf(arena, "%s#%s", file->file, text->title);
    }
    wo_workbook_close(&s.book);
    return arena->failed ? wo_blame_memory(error) : wo_ok(error);
}

void wo_sheet_text_free(wo_sheet_text *text) {
    wo_text_free(&text->marks);
    wo_text_free(&text->room);
}

wo_lines wo_sheet_choices(const wo_sheet_file *file, const wo_headings *wanted, wo_arena *arena,
                          wo_error *error) {
    wo_sheet_text text = {.file = file->file};
    sheet_search s = {.wanted = wanted, .text = &text, .arena = arena, .error = error};
    if (wo_is_zip(file->bytes) && wo_workbook_open(&s.book, file, error)) {
        consider_all(&s);
    }
    wo_workbook_close(&s.book);
    wo_sheet_text_free(&text);
    return s.best;
}

/* A roster's file written again with new figures, and nothing else changed. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sheets/sheets.h"

/* ---- What has changed ---- */

typedef struct {
    int64_t troops;
    const char *texts[WO_ROLE_ARMY]; /* of its other cells; NULL for one that stays */
} new_figures;

static bool same_value(const wo_node *a, const wo_node *b) {
    if (!a || !b) {
        return a == b;
    }
    bool same = a->kind == b->kind && a->count == b->count && !strcmp(a->text, b->text);
    for (size_t i = 0; same && i < a->count; i++) {
        same = same_value(a->entries[i].value, b->entries[i].value);
    }
    return same;
}

/* A whole number or a key's word, which needs no quotes in CSV and no escapes in XML. */
static bool is_figure(const wo_node *value) {
    static const char PLAIN[] = "-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return !value || (value->kind == WO_NODE_TEXT && !value->text[strspn(value->text, PLAIN)]);
}

static bool compare_unit(const wo_headings *headings, const wo_node *old, const wo_node *now,
                         new_figures *figures) {
    size_t other_keys = 0;
    for (size_t i = 0; i < now->count; i++) {
        other_keys += now->entries[i].value->kind != WO_NODE_NULL;
    }
    figures->troops = -1;
    for (wo_role role = WO_ROLE_COUNT; role < WO_ROLE_ARMY; role++) {
        const wo_wanted_column *column = wo_headings_wanted(headings, role);
        const char *key = column->key;
        const wo_node *value = key ? wo_node_get(now, key) : NULL;
        other_keys -= value != NULL;
        if (role == WO_ROLE_COUNT) {
            figures->troops = value ? wo_count_in(value->text) : -1;
        } else if (key && !same_value(wo_node_get(old, key), value)) {
            figures->texts[role] = value ? value->text : column->nothing ? column->nothing : "";
            other_keys += !wo_is_order_of_battle(headings->wanted) || !is_figure(value);
        }
    }
    return other_keys == 0 && figures->troops >= 0;
}

/* For each of the roster's units; NULL if the file cannot say what `units` does. */
static const new_figures *compare_units(const wo_roster_sheet *roster, const wo_node *units,
                                        wo_arena *arena) {
    const wo_node *old = roster->units;
    new_figures *figures =
        units->count == old->count ? WO_NEW(arena, new_figures, old->count) : NULL;
    for (size_t i = 0; figures && i < old->count; i++) {
        const wo_entry *now = &units->entries[i];
        if (strcmp(now->key->text, old->entries[i].key->text) != 0 ||
            now->value->kind != WO_NODE_MAP ||
            !compare_unit(&roster->sheet.headings, old->entries[i].value, now->value,
                          &figures[i])) {
            return NULL;
        }
    }
    return figures;
}

/* ---- Which cells change ---- */

typedef struct {
    wo_address address;  /* in a workbook */
    uint32_t start, end; /* in any other file's text */
    const char *text;
    bool is_total; /* so its formula stays */
} cell_edit;

typedef struct {
    wo_arena *arena;
    cell_edit *cells;
    size_t count;
    bool is_impossible;
} sheet_edits;

typedef struct {
    int64_t before;      /* the unit's troops */
    int64_t seen, given; /* of those, and of its new troops, in the rows so far */
} share;

/* Gives each row its new count. */
static void share_troops(const wo_roster_sheet *roster, const new_figures *figures, int64_t *counts,
                         wo_arena *arena) {
    share *shares = WO_NEW(arena, share, roster->units->count);
    for (size_t i = 0; shares && i < roster->row_count; i++) {
        const wo_roster_row *row = roster->rows[i];
        counts[i] = row->count;
        if (row->kind == WO_ROW_UNIT) {
            shares[row->unit].before += row->count;
        }
    }
    for (size_t i = 0; shares && i < roster->row_count; i++) {
        const wo_roster_row *row = roster->rows[i];
        if (row->kind == WO_ROW_UNIT) {
            share *s = &shares[row->unit];
            s->seen += row->count;
            wo_fraction part = s->before > 0 ? (wo_fraction){s->seen, s->before} : wo_whole(1);
            counts[i] = (int64_t)wo_fraction_of(figures[row->unit].troops, part) - s->given;
            s->given += counts[i];
        }
    }
}

/* The new sum of the rows next to a total, above it or below, that made it up; -1 if none did. */
static int64_t new_sum(const wo_roster_sheet *roster, const int64_t *counts, size_t total,
                       bool above) {
    int64_t left = roster->rows[total]->count;
    int64_t sum = 0;
    for (size_t i = total; left > 0 && (above ? i-- > 0 : ++i < roster->row_count);) {
        const wo_roster_row *row = roster->rows[i];
        if ((row->kind == WO_ROW_UNIT || row->kind == WO_ROW_FOREIGN) && row->count >= 0) {
            left -= row->count;
            sum += counts[i];
        }
    }
    return left == 0 ? sum : -1;
}

static int64_t new_count(const wo_roster_sheet *roster, const int64_t *counts, size_t row) {
    if (roster->rows[row]->kind != WO_ROW_TOTAL) {
        return counts[row];
    }
    int64_t sum = new_sum(roster, counts, row, true);
    sum = sum >= 0 ? sum : new_sum(roster, counts, row, false);
    return sum >= 0 ? sum : counts[row];
}

static void edit_cell(sheet_edits *edits, const wo_roster_sheet *roster, size_t index, wo_role role,
                      const char *text) {
    const wo_roster_row *row = roster->rows[index];
    const wo_roster_row *below = index + 1 < roster->row_count ? roster->rows[index + 1] : NULL;
    const wo_sheet_cell *cell = row->cells[role];
    int column = (int)roster->sheet.headings.columns[role];
    cell_edit edit = {
        {wo_row_line(row), column}, cell->start, cell->end, text, row->kind == WO_ROW_TOTAL};
    edits->is_impossible |=
        column == 0 || (cell->end == 0 && !roster->source->text.title) ||
        wo_row_is_merged(roster, row, role) ||
        (below && below->kind != WO_ROW_OTHER && wo_row_is_merged(roster, below, role));
    WO_APPEND(edits->arena, edits->cells, edits->count, edit);
}

static void list_edits(sheet_edits *edits, const wo_roster_sheet *roster,
                       const new_figures *figures) {
    int64_t *counts = WO_NEW(edits->arena, int64_t, roster->row_count);
    if (counts) {
        share_troops(roster, figures, counts, edits->arena);
    }
    for (size_t i = 0; i < roster->row_count && !edits->arena->failed; i++) {
        const wo_roster_row *row = roster->rows[i];
        int64_t count = new_count(roster, counts, i);
        if (count != row->count) {
            edit_cell(edits, roster, i, WO_ROLE_COUNT,
                      wo_arena_printf(edits->arena, "%" PRId64, count));
        }
        for (wo_role role = WO_ROLE_RATING; role < WO_ROLE_ARMY && row->kind == WO_ROW_UNIT;
             role++) {
            if (figures[row->unit].texts[role]) {
                edit_cell(edits, roster, i, role, figures[row->unit].texts[role]);
            }
        }
    }
    if (edits->count > 0) {
        qsort(edits->cells, edits->count, sizeof *edits->cells, wo_address_compare);
    }
}

/* ---- CSV ---- */

static bool write_csv(const sheet_edits *edits, const wo_sheet_text *old, const wo_sheet_file *file,
                      wo_text *bytes, wo_error *error) {
    wo_text text = {0};
    uint32_t copied = 0;
    wo_text_puts(&text, old->has_mark ? WO_BYTE_ORDER_MARK : "");
    for (const cell_edit *edit = edits->cells; edit < edits->cells + edits->count; edit++) {
        const char *quote = old->text[edit->start] == '"' ? "\"" : "";
        wo_text_append(&text, old->text + copied, edit->start - copied);
        wo_text_printf(&text, "%s%s%s", quote, edit->text, quote);
        for (copied = edit->end; copied > edit->start && old->text[copied - 1] == ' ';) {
            copied--;
        }
    }
    wo_text_puts(&text, old->text + copied);
    bool done =
        text.failed ? wo_blame_memory(error) : wo_sheet_text_encode(&text, file, bytes, error);
    wo_text_free(&text);
    return done;
}

/* ---- A workbook ---- */

/* One XML part, copied with some spans of it left out or replaced. */
typedef struct {
    wo_text old, new;
    size_t copied;
} part_copy;

static void skip(part_copy *part, size_t start, size_t end) {
    if (start >= part->copied) {
        wo_text_append(&part->new, part->old.bytes + part->copied, start - part->copied);
        part->copied = end;
    }
}

typedef struct {
    part_copy part;
    const cell_edit *edit, *last; /* the next to be made, and the end of them */
    wo_index broken_formulas;     /* shared ones whose first cell has become a number */
    bool lost_formula;

    /* The cell in hand. */
    wo_address at;
    size_t start, formula_start, formula_end;
    int style;
    bool is_broken;
} sheet_copy;

static const cell_edit *edit_in_hand(const sheet_copy *s) {
    return s->edit < s->last && wo_address_compare(&s->edit->address, &s->at) == 0 ? s->edit : NULL;
}

/* A formula that was filled down is written only in its first cell. Without that, the others keep
 * just their values. */
static void start_formula(sheet_copy *s, const wo_xml_tag *tag) {
    const char *shared = wo_xml_attribute(tag, "si");
    const cell_edit *edit = edit_in_hand(s);
    if (*shared && *wo_xml_attribute(tag, "ref") && edit && !edit->is_total) {
        wo_index_add(&s->broken_formulas, shared, strlen(shared), 0);
    }
    s->is_broken = *shared && wo_index_find(&s->broken_formulas, shared, strlen(shared)) == 0;
    s->formula_start = tag->start;
}

static void start_tag(void *context, const wo_xml_tag *tag) {
    sheet_copy *s = context;
    if (!strcmp(tag->name, "row") || !strcmp(tag->name, "c")) {
        wo_address_follow(&s->at, tag);
        s->start = s->formula_start = s->formula_end = tag->start;
        s->style = (int)strtol(wo_xml_attribute(tag, "s"), NULL, 10);
        s->is_broken = false;
    } else if (!strcmp(tag->name, "f")) {
        start_formula(s, tag);
    }
}

static void write_address(wo_text *xml, wo_address address) {
    char letters[4] = "";
    size_t first = sizeof letters - 1;
    for (int column = address.column; column > 0 && first > 0; column = (column - 1) / 26) {
        letters[--first] = (char)('A' + (column - 1) % 26);
    }
    wo_text_printf(xml, "%s%d", letters + first, address.row);
}

static void write_cell(sheet_copy *s, const char *text, bool keeps_formula) {
    wo_text *xml = &s->part.new;
    const char *prefix = s->part.old.bytes + s->start + 1;
    size_t name = strcspn(prefix, ": \t\r\n/>");
    int length = prefix[name] == ':' ? (int)name + 1 : 0;
    bool is_word = *text != '-' && !wo_is_number(text);
    wo_text_printf(xml, "<%.*sc r=\"", length, prefix);
    write_address(xml, s->at);
    wo_text_printf(xml, "\" s=\"%d\"%s>", s->style, is_word ? " t=\"str\"" : "");
    if (keeps_formula && s->formula_end > s->formula_start) {
        wo_text_append(xml, s->part.old.bytes + s->formula_start,
                       s->formula_end - s->formula_start);
    }
    wo_text_printf(xml, "<%.*sv>%s</%.*sv></%.*sc>", length, prefix, text, length, prefix, length,
                   prefix);
}

static void end_tag(void *context, const wo_xml_tag *tag) {
    sheet_copy *s = context;
    if (!strcmp(tag->name, "f")) {
        s->formula_end = tag->end;
    } else if (!strcmp(tag->name, "c")) {
        const cell_edit *edit = edit_in_hand(s);
        bool loses_formula = s->is_broken || (edit && !edit->is_total);
        s->lost_formula |= loses_formula && s->formula_end > s->formula_start;
        if (edit) {
            skip(&s->part, s->start, tag->end);
            write_cell(s, s->edit++->text, !loses_formula);
        } else if (loses_formula) {
            skip(&s->part, s->formula_start, s->formula_end);
        }
    }
}

/* Without the record of when it was last worked out, a spreadsheet works every formula out anew. */
static void drop_calculation(void *context, const wo_xml_tag *tag) {
    if (!strcmp(tag->name, "calcPr")) {
        skip(context, tag->start, tag->end);
    }
}

static bool copy_part(wo_workbook *book, const char *name, part_copy *part,
                      wo_xml_handler handler) {
    if (wo_package_read(&book->package, name, &part->old, handler)) {
        skip(part, part->old.length, part->old.length);
    }
    wo_text_free(&part->old);
    return part->new.failed ? wo_blame_memory(book->package.error) : wo_ok(book->package.error);
}

static const char *part_called(const wo_workbook *book, const char *title) {
    for (size_t i = 0; i < book->sheet_count; i++) {
        if (!strcmp(book->sheets[i].title, title)) {
            return book->sheets[i].part;
        }
    }
    return "";
}

static bool write_workbook(const sheet_edits *edits, const char *title, const wo_sheet_file *file,
                           wo_text *bytes, wo_error *error) {
    wo_workbook book;
    part_copy index = {0};
    sheet_copy sheet = {.edit = edits->cells,
                        .last = edits->cells + edits->count,
                        .broken_formulas.arena = edits->arena};
    const char *part = wo_workbook_open(&book, file, error) ? part_called(&book, title) : "";
    bool done = copy_part(&book, part, &sheet.part, (wo_xml_handler){start_tag, end_tag, &sheet}) &&
                sheet.edit == sheet.last &&
                copy_part(&book, book.main_part, &index,
                          (wo_xml_handler){drop_calculation, drop_calculation, &index});
    const wo_new_part parts[] = {{part, &sheet.part.new},
                                 {book.is_unworked ? NULL : book.main_part, &index.new},
                                 {sheet.lost_formula ? book.formula_order_part : NULL, NULL}};
    done = done && wo_package_write(&book.package, parts, WO_COUNT(parts), bytes);
    wo_text_free(&index.new);
    wo_text_free(&sheet.part.new);
    wo_workbook_close(&book);
    return done;
}

bool wo_roster_rewrite(const wo_roster_sheet *roster, const wo_node *units,
                       const wo_sheet_file *file, wo_text *bytes) {
    const wo_sheet_text *old = &roster->source->text;
    wo_arena arena = {0};
    sheet_edits edits = {.arena = &arena};
    const new_figures *figures = compare_units(roster, units, &arena);
    if (figures) {
        list_edits(&edits, roster, figures);
    }
    bool done = figures && !edits.is_impossible && !arena.failed;
    if (done && edits.count == 0) {
        wo_text_append(bytes, file->bytes, file->size);
    } else if (done) {
        done = old->title ? write_workbook(&edits, old->title, file, bytes, roster->error)
                          : write_csv(&edits, old, file, bytes, roster->error);
    }
    done = arena.failed || bytes->failed ? wo_blame_memory(roster->error) : done;
    wo_arena_free(&arena);
    return done;
}

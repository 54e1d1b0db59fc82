/* The summary in Markdown. Its tables are padded, so that they also read well where a chat shows
 * them as plain text. */
#include <string.h>

#include "output/output.h"

enum { MOST_COLUMNS = WO_MOST_HEAT + 1, LEAST_WIDTH = 3 };

/* Whether the character at `at` could be read as markup. The commonest harmless ones are spared:
 * the '_' in retreat_at, and the signs in <0.1% and -3. */
static bool needs_escape(const char *text, const char *at) {
    bool before_digit = wo_is_digit(at[1]);
    bool after_number = at > text && at == text + strspn(text, WO_DIGITS);
    switch (*at) {
    case '_':
        return at == text || !wo_is_ascii_letter_or_digit(at[-1]) ||
               !wo_is_ascii_letter_or_digit(at[1]);
    case '<':
        return !before_digit;
    case '>':
    case '+':
    case '-':
        return at == text && !before_digit;
    case '.':
    case ')':
        return after_number && !before_digit;
    default:
        return strchr("\\`*[]|&#~$", *at) != NULL;
    }
}

static const char *escaped(wo_writer *writer, const char *text) {
    char *result = WO_NEW(&writer->scratch, char, 2 * strlen(text) + 1);
    char *end = result;
    for (const char *at = text; result && *at; at++) {
        if (needs_escape(text, at)) {
            *end++ = '\\';
        }
        *end++ = *at;
    }
    return result ? result : "";
}

static void start_block(wo_writer *writer) {
    wo_write(writer, writer->out.length ? "\n" : "");
}

/* NULL writes nothing. */
static void put_paragraph(wo_writer *writer, const char *before, const char *text,
                          const char *after) {
    if (text) {
        start_block(writer);
        wo_text_printf(&writer->out, "%s%s%s\n", before, escaped(writer, text), after);
    }
}

static void put_paragraphs(wo_writer *writer, const char *before, wo_lines lines) {
    for (size_t i = 0; i < lines.count; i++) {
        put_paragraph(writer, before, lines.items[i], "");
    }
}

static void put_story(wo_writer *writer, const wo_story *story) {
    int depth = 0; /* a list can go only one deeper at a time */
    for (wo_story_line line = {0}; wo_story_read(story, &line);) {
        if (line.depth <= WO_HEADING) {
            put_paragraph(writer, line.depth == WO_CHAPTER ? "### " : "#### ", line.text, "");
            depth = 0;
            continue;
        }
        if (depth == 0) {
            start_block(writer);
        }
        depth = WO_MIN(line.depth, depth + 1);
        wo_text_printf(&writer->out, "%*s- %s\n", 2 * (depth - 1), "", escaped(writer, line.text));
    }
}

/* ---- Tables ---- */

typedef const char *grid_row[MOST_COLUMNS];

/* Escaped cells, under a row of headings. */
typedef struct {
    grid_row *rows;
    size_t row_count, column_count;
    size_t labels; /* the first few columns, which are set to the left */
    size_t widths[MOST_COLUMNS];
} grid;

static grid new_grid(wo_writer *writer, size_t row_count) {
    grid_row *rows = WO_NEW(&writer->scratch, grid_row, row_count);
    return (grid){.rows = rows, .row_count = rows ? row_count : 0};
}

static void set_cell(wo_writer *writer, grid *table, size_t row, const char *text, bool bold) {
    size_t column = table->column_count;
    text = escaped(writer, text ? text : "");
    text = bold && *text ? WO_SCRATCH(writer, "**%s**", text) : text;
    size_t width = WO_MAX(wo_utf8_width(text), LEAST_WIDTH);
    table->rows[row][column] = text;
    table->widths[column] = WO_MAX(table->widths[column], width);
}

static void put_rule(wo_writer *writer, const grid *table) {
    for (size_t column = 0; column < table->column_count; column++) {
        wo_write(writer, "|");
        for (size_t i = 0; i <= table->widths[column]; i++) {
            wo_write(writer, "-");
        }
        wo_write(writer, column < table->labels ? "-" : ":");
    }
    wo_write(writer, "|\n");
}

static void put_grid(wo_writer *writer, const grid *table) {
    start_block(writer);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            const char *text = table->rows[row][column];
            int padding = (int)(table->widths[column] - wo_utf8_width(text));
            int before = column < table->labels ? 0 : padding;
            wo_text_printf(&writer->out, "| %*s%s%*s ", before, "", text, padding - before, "");
        }
        wo_write(writer, "|\n");
        if (row == 0) {
            put_rule(writer, table);
        }
    }
}

/* The column past the last is that of the remarks. */
static const char *cell_at(const wo_row *row, size_t column) {
    return column < WO_TABLE_COLUMNS ? row->cells[column] : row->remark;
}

static void add_column(wo_writer *writer, grid *table, const wo_panel *panel, size_t column) {
    bool used = false;
    for (size_t row = 0; row < panel->row_count; row++) {
        const char *text = cell_at(&panel->rows[row], column);
        used |= text && *text;
    }
    for (size_t row = 0; used && row < table->row_count; row++) {
        const char *heading =
            column < WO_TABLE_COLUMNS ? wo_full_heading(writer, panel, column) : "";
        set_cell(writer, table, row, row ? cell_at(&panel->rows[row - 1], column) : heading,
                 row && panel->rows[row - 1].stressed);
    }
    table->labels += used && column < panel->labels;
    table->column_count += used;
}

/* Gives each section's heading a row of its own. */
static void spell_out_sections(wo_writer *writer, wo_panel *panel) {
    wo_row *rows = WO_NEW(&writer->scratch, wo_row, 2 * panel->row_count);
    size_t count = 0;
    for (size_t row = 0; rows && row < panel->row_count; row++) {
        if (panel->rows[row].section) {
            rows[count++] = (wo_row){.cells = {panel->rows[row].section}, .stressed = true};
        }
        rows[count++] = panel->rows[row];
    }
    panel->rows = rows;
    panel->row_count = count;
}

static void put_rows(wo_writer *writer, const wo_panel *whole) {
    wo_panel named = wo_named_columns(writer, whole);
    wo_panel panel = wo_summary_panel(writer, &named);
    if (panel.bars == WO_BARS_ODDS) {
        panel.headings[1] = "chance";
        panel.headings[2] = "margin";
    }
    spell_out_sections(writer, &panel);
    grid table = new_grid(writer, panel.row_count + 1);
    for (size_t column = 0; column <= WO_TABLE_COLUMNS; column++) {
        add_column(writer, &table, &panel, column);
    }
    if (panel.row_count) {
        put_grid(writer, &table);
        put_paragraph(writer, "", panel.footnote, "");
    }
}

static void put_halves(wo_writer *writer, const wo_panel *panel) {
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_panel half = wo_army_panel(writer, panel, army);
        half.headings[0] = writer->report->armies[army];
        half.footnote = NULL;
        put_rows(writer, &half);
    }
    put_paragraph(writer, "", panel->footnote, "");
}

static void put_heat_map(wo_writer *writer, const wo_panel *panel) {
    const wo_heat_map *map = panel->heat_map;
    put_paragraph(writer, "",
                  WO_SCRATCH(writer, "Down: %s. Across: %s.", map->down.title, map->across.title),
                  "");
    grid table = new_grid(writer, map->down.count + 1);
    for (size_t row = 0; row < table.row_count; row++) {
        set_cell(writer, &table, row, row ? map->down.labels[row - 1] : "", true);
    }
    table.column_count++;
    for (size_t column = 0; column < map->across.count; column++, table.column_count++) {
        for (size_t row = 0; row < table.row_count; row++) {
            set_cell(writer, &table, row,
                     row ? map->cells[row - 1][column].text : map->across.labels[column], false);
        }
    }
    put_grid(writer, &table);
    put_paragraph(writer, "", panel->footnote, "");
}

static void put_panel(wo_writer *writer, const wo_panel *panel) {
    put_paragraph(writer, panel->starts_page ? "## " : "### ", panel->title, "");
    put_paragraph(writer, "", panel->lead, "");
    for (size_t i = 0; i < panel->step_count; i++) {
        put_paragraph(writer, WO_SCRATCH(writer, "**%s.** ", escaped(writer, panel->steps[i].name)),
                      panel->steps[i].text, "");
    }
    if (panel->heat_map) {
        put_heat_map(writer, panel);
    } else {
        (panel->by_army ? put_halves : put_rows)(writer, panel);
    }
}

void wo_write_markdown(wo_writer *writer) {
    const wo_report *report = writer->report;
    if (report->is_battle_sheet) {
        for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
            put_panel(writer, panel);
        }
        return;
    }
    put_paragraph(writer, "## ", wo_full_title(writer), "");
    put_paragraph(writer, "**", report->verdict, "**");
    put_paragraph(writer, "> ", wo_interruption(writer), "");
    put_paragraphs(writer, "> Warning: ", report->warnings);
    put_story(writer, wo_is_told(report) ? &report->story : &report->introduction);
    for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
        if (wo_is_in_summary(panel)) {
            put_panel(writer, panel);
        }
    }
    put_paragraphs(writer, "", wo_summary_notes(writer));
    put_paragraph(writer, "*", wo_basis(writer), "*");
}

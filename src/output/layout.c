/* What every format needs to know of a panel, and of text, to lay them out. */

#include "output/output.h"

/* ---- Text ---- */

/* Long names and paths tend to differ at one end or the other, so both ends stay. */
const char *wo_shortened(wo_writer *writer, const char *text, size_t width) {
    size_t whole = wo_utf8_width(text);
    if (whole <= width || !width) {
        return width ? text : "";
    }
    size_t head = wo_utf8_prefix(text, (width - 1) / 2);
    size_t tail_width = width - 1 - wo_utf8_width_of(text, head);
    const char *tail = text + wo_utf8_prefix(text, whole - tail_width);
    if (wo_utf8_width(tail) > tail_width) { /* the cut fell inside a wide character */
        tail += wo_utf8_prefix(tail, 2);
    }
    return WO_SCRATCH(writer, "%.*s…%s", (int)head, text, tail);
}

const char *wo_short_army(wo_writer *writer, wo_tone army, size_t width) {
    const char *name = writer->report->armies[army == WO_TONE_SECOND];
    const char *other = writer->report->armies[army != WO_TONE_SECOND];
    size_t first_own_word = 0;
    for (size_t i = 0; name[i] && name[i] == other[i]; i++) {
        first_own_word = name[i] == ' ' ? i + 1 : first_own_word;
    }
    if (wo_utf8_width(name) > width && first_own_word) {
        name = WO_SCRATCH(writer, "…%s", name + first_own_word);
    }
    return wo_shortened(writer, name, width);
}

size_t wo_line_length(const char *text, size_t width) {
    size_t most = wo_utf8_prefix(text, width);
    size_t length = most;
    while (length && text[length] && text[length] != ' ') {
        length--;
    }
    return length ? length : most;
}

/* ---- Rows ---- */

wo_panel wo_army_panel(wo_writer *writer, const wo_panel *panel, int army) {
    wo_panel copy = *panel;
    copy.rows = WO_NEW(&writer->scratch, wo_row, panel->row_count);
    copy.row_count = 0;
    for (size_t row = 0; copy.rows && row < panel->row_count; row++) {
        if (army < 0 || panel->rows[row].army == army) {
            copy.rows[copy.row_count++] = panel->rows[row];
        }
    }
    return copy;
}

size_t wo_shorten_panel(wo_writer *writer, wo_panel *panel) {
    if (!panel->summary_rows) {
        return 0;
    }
    *panel = wo_army_panel(writer, panel, -1);
    return wo_keep_heaviest(panel->rows, &panel->row_count, panel->summary_rows);
}

wo_panel wo_summary_panel(wo_writer *writer, const wo_panel *panel) {
    wo_panel brief = *panel;
    size_t dropped = wo_shorten_panel(writer, &brief);
    if (dropped) {
        brief.footnote = WO_SCRATCH(
            writer, "These are %zu of %zu; the full report has the rest.%s%s", brief.row_count,
            panel->row_count, panel->footnote ? " " : "", panel->footnote ? panel->footnote : "");
    }
    return brief;
}

/* ---- Columns ---- */

size_t wo_column_width(const wo_panel *panel, size_t column) {
    size_t widest = 0;
    for (size_t row = 0; row < panel->row_count; row++) {
        size_t width = wo_utf8_width(panel->rows[row].cells[column]);
        widest = WO_MAX(widest, width);
    }
    return widest;
}

bool wo_has_headings(const wo_panel *panel) {
    size_t column = 0;
    while (column < WO_TABLE_COLUMNS && !*panel->headings[column]) {
        column++;
    }
    return column < WO_TABLE_COLUMNS;
}

const char *wo_column_army(const wo_writer *writer, const wo_panel *panel, size_t column) {
    wo_tone tone = panel->column_armies[column];
    return tone ? writer->report->armies[tone == WO_TONE_SECOND] : NULL;
}

wo_panel wo_named_columns(const wo_writer *writer, const wo_panel *panel) {
    wo_panel named = *panel;
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        if (panel->column_armies[column] && !panel->grouped) {
            named.headings[column] = wo_column_army(writer, panel, column);
        }
    }
    return named;
}

size_t wo_group_end(const wo_panel *panel, size_t column) {
    size_t end = column + 1;
    while (end < WO_TABLE_COLUMNS && panel->column_armies[end] == panel->column_armies[column]) {
        end++;
    }
    return end;
}

const char *wo_full_heading(wo_writer *writer, const wo_panel *panel, size_t column) {
    const char *army = panel->grouped ? wo_column_army(writer, panel, column) : NULL;
    return army ? WO_SCRATCH(writer, "%s %s", army, panel->headings[column])
                : panel->headings[column];
}

/* ---- Bars and heat maps ---- */

const char *wo_bar_key(wo_writer *writer, const wo_panel *panel) {
    if (!panel->sides[0] || !panel->sides[1]) {
        return panel->bar_key;
    }
    return WO_SCRATCH(writer, "A bar to the left %s; one to the right %s.", panel->sides[0],
                      panel->sides[1]);
}

bool wo_bar_is_used(const wo_bar *bar) {
    return bar->spans[0].tone != WO_TONE_NONE || bar->spans[0].to > 0;
}

size_t wo_widest_label(const wo_heat_axis *axis) {
    size_t widest = 0;
    for (size_t i = 0; i < axis->count; i++) {
        size_t width = wo_utf8_width(axis->labels[i]);
        widest = WO_MAX(widest, width);
    }
    return widest;
}

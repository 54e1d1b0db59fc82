#include "sheets/recount.h"

#include <inttypes.h>

int64_t *wo_recount_start(const wo_roster_sheet *roster, wo_arena *arena) {
    int64_t *counts = WO_NEW(arena, int64_t, roster->row_count);
    for (size_t i = 0; counts && i < roster->row_count; i++) {
        counts[i] = roster->rows[i]->count;
    }
    return counts;
}

typedef struct {
    int64_t before;      /* the unit's troops */
    int64_t seen, given; /* of those, and of its new troops, in the rows so far */
} share;

bool wo_recount_units(const wo_roster_sheet *roster, const int64_t *troops, int64_t *counts,
                      wo_arena *arena) {
    share *shares = WO_NEW(arena, share, roster->units->count);
    for (size_t i = 0; shares && i < roster->row_count; i++) {
        const wo_roster_row *row = roster->rows[i];
        if (row->kind == WO_ROW_UNIT) {
            shares[row->unit].before += row->count;
        }
    }
    for (size_t i = 0; shares && i < roster->row_count; i++) {
        const wo_roster_row *row = roster->rows[i];
        if (row->kind == WO_ROW_UNIT && troops[row->unit] >= 0) {
            share *s = &shares[row->unit];
            s->seen += row->count;
            wo_fraction part = s->before > 0 ? (wo_fraction){s->seen, s->before} : wo_whole(1);
            counts[i] = (int64_t)wo_fraction_of(troops[row->unit], part) - s->given;
            s->given += counts[i];
        }
    }
    return shares != NULL;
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

void wo_recount_write(const wo_roster_sheet *roster, const int64_t *counts, wo_text *text) {
    const char *source = roster->source.text;
    uint32_t copied = 0;
    for (size_t i = 0; i < roster->row_count; i++) {
        const wo_sheet_cell *cell = &roster->rows[i]->cells[WO_ROLE_COUNT];
        int64_t count = new_count(roster, counts, i);
        if (count != roster->rows[i]->count) {
            const char *quote = source[cell->start] == '"' ? "\"" : "";
            wo_text_append(text, source + copied, cell->start - copied);
            wo_text_printf(text, "%s%" PRId64 "%s", quote, count, quote);
            for (copied = cell->end; source[copied - 1] == ' ';) {
                copied--;
            }
        }
    }
    wo_text_puts(text, source + copied);
}

#include "input/totals.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "input/cell_values.h"
#include "input/number.h"

/* Nobody calls a unit by one of these. */
static const char *const TITLES[] = {"total",    "totals",    "grand total",
                                     "subtotal", "sub total", NULL};

/* Somebody might, or might have one in a longer name, so the count has to bear it out. */
static const char *const WORDS[] = {
    "total",     "totals", "subtotal", "sum",      "summe",  "gesamt", "gesamtergebnis", "ergebnis",
    "insgesamt", "totale", "totaal",   "totalt",   "somme",  "suma",   "summa",          "soma",
    "razem",     "celkem", "összesen", "yhteensä", "toplam", "σύνολο", "итого",          "всего",
    "合計",      "合计",   "总计",     "총계",     "합계",   NULL};

/* The same, as a whole label. */
static const char *const PHRASES[] = {"all",        "all troops",  "all units",
                                      "altogether", "overall",     "everyone",
                                      "whole army", "entire army", NULL};

/* These are as much at home in the name of a unit, so they only raise a doubt. */
static const char *const HINTS[] = {"all",    "altogether", "overall", "everyone", "whole",
                                    "entire", "combined",   "army",    NULL};

enum { LONGEST_LABEL = 120 };

static const char PUNCTUATION[] = " :.=*#()[]-_";

static bool is_one_of(const char *const *labels, const char *label) {
    char bare[LONGEST_LABEL];
    snprintf(bare, sizeof bare, "%s", label + strspn(label, PUNCTUATION));
    for (size_t end = strlen(bare); end > 0 && strchr(PUNCTUATION, bare[end - 1]);) {
        bare[--end] = '\0';
    }
    return wo_word_find(labels, bare) >= 0;
}

static bool has_one_of(const char *const *words, const char *label) {
    while (*(label += strspn(label, PUNCTUATION))) {
        char word[32];
        size_t length = strcspn(label, PUNCTUATION);
        snprintf(word, sizeof word, "%.*s", (int)WO_MIN(length, sizeof word - 1), label);
        if (wo_word_find(words, word) >= 0) {
            return true;
        }
        label += length;
    }
    return false;
}

static bool speaks_of_total(const char *label) {
    return has_one_of(WORDS, label) || is_one_of(PHRASES, label);
}

/* Round numbers often add up by chance, so it takes a second sign: the name, or a rating that looks
 * like a mean or a sum. */
static bool is_doubtful(const wo_totals *totals, const wo_sheet_row *row, int64_t count) {
    const char *cr = row->cells[WO_ROLE_CR].text;
    const char *level = row->cells[WO_ROLE_LEVEL].text;
    bool adds_up = (totals->units > 1 && count == totals->troops) ||
                   (totals->units_since_total > 1 && count == totals->troops_since_total);
    return adds_up && (has_one_of(HINTS, row->cells[WO_ROLE_NAME].text) ||
                       (wo_is_number(cr) && !wo_is_usual_cr(cr)) ||
                       (wo_is_number(level) && !wo_is_whole(level)));
}

/* One unit that is as large as the one before it is no sign of a total, unless it has no rating. */
static bool is_total(const wo_totals *totals, const wo_sheet_row *row, int64_t count) {
    const char *name = row->cells[WO_ROLE_NAME].text;
    const char *label = *name ? name : row->label.text;
    bool rated = *row->cells[WO_ROLE_CR].text || *row->cells[WO_ROLE_LEVEL].text;
    bool adds_up = count > 0 && (count == totals->troops || count == totals->troops_since_total);
    bool of_several = totals->units_since_total != 1 || count != totals->troops_since_total;
    if (is_one_of(TITLES, label)) {
        return true;
    }
    if (!*row->cells[WO_ROLE_COUNT].text) {
        return speaks_of_total(label);
    }
    return adds_up &&
           (speaks_of_total(label) ? of_several || !rated : !*name && of_several && !rated);
}

bool wo_totals_recognise(wo_totals *totals, const wo_sheet_row *row) {
    int64_t count = 0;
    if (wo_parse_whole(row->cells[WO_ROLE_COUNT].text, &count)) {
        count = 0;
    }
    if (is_total(totals, row, count)) {
        *totals = (wo_totals){.troops = totals->troops, .units = totals->units};
        return true;
    }
    if (count > 0) {
        totals->doubtful = is_doubtful(totals, row, count);
        totals->units++;
        totals->units_since_total++;
    }
    totals->troops += count;
    totals->troops_since_total += count;
    return false;
}

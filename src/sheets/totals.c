/* Telling a roster's totals from its units. */
#include <stdio.h>
#include <string.h>

#include "sheets/sheets.h"

/* The kinds of word in a row's name, each a bit. */
enum {
    TITLE = 1,     /* says "total" and nothing else */
    AVERAGE = 2,   /* says so on its own, but "Average infantry" may be a unit */
    HINT = 4,      /* may mean a total, and may be part of a name */
    FOREIGN = 8,   /* the same in another language, so an English word beside it makes a name */
    FILLER = 16,   /* says what is totalled */
    ARMS = 32,     /* does so beside a title, and is otherwise part of a name */
    LINK = 64,     /* after a title, brings in whose total it is */
    EXTREME = 128, /* the largest or the smallest, which is never the sum of several rows */
    OTHER = 256,
};

static const struct {
    unsigned kind;
    const char *words;
} VOCABULARY[] = {
    {TITLE, "total totals subtotal subtotals grandtotal"},
    {AVERAGE, "average averages avg mean median"},
    {HINT, "sum tot all altogether overall everyone whole entire combined"},
    {EXTREME, "min max minimum maximum largest smallest"},
    {FOREIGN,
     "summe zwischensumme gesamtsumme gesamt gesamtergebnis ergebnis insgesamt totale totaal "
     "totalt totaux totales somme suma summa soma razem celkem összesen yhteensä toplam "
     "σύνολο σ итого итог всего 合計 合计 总计 총계 합계"},
    {FILLER, "the per grand sub running général army armies host force forces troops troop units "
             "unit count headcount number strength size score points cr xp"},
    {ARMS, "general men soldiers warriors monsters creatures enemies infantry cavalry archers foot "
           "horse left right centre center wing"},
    {LINK, "of for"},
};

static const char PUNCTUATION[] = " :.,=*#()[]-_/>";

wo_totals wo_totals_start(const wo_roster_sheet *roster, wo_arena *arena) {
    wo_totals totals = {.roster = roster, .vocabulary.arena = arena};
    for (size_t i = 0; i < WO_COUNT(VOCABULARY); i++) {
        for (const char *word = VOCABULARY[i].words; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            wo_index_add_name(&totals.vocabulary, wo_arena_copy(arena, word, length),
                              VOCABULARY[i].kind);
            word += length;
        }
    }
    return totals;
}

static unsigned kind_of_word(const wo_totals *totals, const char *text, size_t length) {
    char word[32];
    snprintf(word, sizeof word, "%.*s", (int)WO_MIN(length, sizeof word - 1), text);
    size_t kind = wo_is_number(word) ? FILLER : wo_index_find_name(&totals->vocabulary, word);
    return kind == WO_NOT_FOUND ? OTHER : (unsigned)kind;
}

/* The kinds of word that a name has. One that ends with a title, or has one before a colon, a
 * bracket or a link, counts as that title alone: "Orc total", "Total: Red Hand". */
static unsigned kinds_in_name(const wo_totals *totals, const char *name) {
    unsigned kinds = 0;
    unsigned last = 0;
    for (;;) {
        size_t gap = strspn(name, PUNCTUATION);
        size_t length = strcspn(name + gap, PUNCTUATION);
        unsigned kind = length ? kind_of_word(totals, name + gap, length) : 0;
        if (last == TITLE && (!kind || kind == LINK || gap > 1)) {
            return TITLE;
        }
        if (!kind) {
            return kinds;
        }
        kinds |= last = kind;
        name += gap + length;
    }
}

typedef struct {
    unsigned words;
    bool rated;      /* as a unit would be, in its cell or in the bestiary */
    bool odd;        /* its rating looks like a mean or a sum */
    bool adds_up;    /* its count is the sum of the rows above, or of a section of them */
    bool of_several; /* and there are at least two of those */
    bool is_mean;    /* or it is their mean */
    bool near_sum;   /* or it is within a fifth of such a sum, as a stale total would be */
} signs;

static void compare_with(signs *s, int64_t count, wo_row_sum sum) {
    bool equal = count > 0 && count == sum.troops;
    s->adds_up |= equal;
    s->of_several |= equal && sum.rows > 1;
    s->near_sum |= sum.rows > 1 && 5 * count >= 4 * sum.troops && 5 * count <= 6 * sum.troops;
}

static signs signs_of(const wo_totals *totals, const wo_roster_row *row) {
    const wo_roster_source *source = totals->roster->source;
    const char *name = row->cells[WO_ROLE_NAME]->text;
    const char *rating = row->cells[WO_ROLE_RATING]->text;
    rating = *rating ? rating : row->cells[WO_ROLE_MORE]->text;
    signs s = {.words = kinds_in_name(totals, *name && !wo_is_number(name) ? name : row->first),
               .odd = wo_is_odd_rating(source->wanted, rating)};
    s.rated = *rating ? !s.odd && (wo_is_number(rating) || strpbrk(rating, "0123456789"))
                      : wo_bestiary_spelling(&source->bestiary, name) != NULL;
    int64_t mean = totals->all.troops / WO_MAX(totals->all.rows, 1);
    s.is_mean = totals->all.rows > 1 && (row->count == mean || row->count == mean + 1);
    compare_with(&s, row->count, totals->all);
    compare_with(&s, row->count, totals->since_total);
    compare_with(&s, row->count, totals->since_heading);
    return s;
}

/* A name with no word of its own, such as "Summe" or "All troops". */
static wo_total_verdict judge_stock_name(const wo_totals *totals, signs s) {
    if (s.words & TITLE || s.words == AVERAGE || (s.words & AVERAGE && totals->after_total) ||
        !s.rated) {
        return WO_TOTAL;
    }
    if (s.words & EXTREME) {
        return totals->after_total ? WO_DOUBTFUL_TOTAL : WO_NO_TOTAL;
    }
    if (s.of_several) {
        return WO_TOTAL;
    }
    return s.near_sum || totals->after_total ? WO_DOUBTFUL_TOTAL : WO_NO_TOTAL;
}

/* A name such as "Soma Cultists", "Total War Veterans" or "Gesamt Reiter". */
static wo_total_verdict judge_longer_name(const wo_roster_row *row, signs s) {
    bool only_figures = row->count < 0 && row->numbers > 0;
    if (!s.rated && (s.adds_up || only_figures || (s.odd && s.words & (TITLE | AVERAGE)))) {
        return WO_TOTAL;
    }
    if (s.words & TITLE) {
        return s.near_sum ? WO_DOUBTFUL_TOTAL : WO_NAMED_LIKE_TOTAL;
    }
    return s.odd && s.near_sum ? WO_DOUBTFUL_TOTAL : WO_NO_TOTAL;
}

static bool has_word_of_its_own(unsigned words) {
    return words & OTHER ||
           (!(words & TITLE) && (words & ARMS || (words & FOREIGN && words & FILLER)));
}

/* Such as 3.83, which no one would type. */
static bool is_worked_out(const wo_columns *wanted, const char *text) {
    wo_fraction rating;
    return !wanted->parse_rating(text, &rating) && rating.denominator > 10 &&
           rating.numerator > rating.denominator;
}

/* Round numbers often add up by chance, so it takes a second sign. */
static wo_total_verdict judge(const wo_totals *totals, const wo_roster_row *row) {
    signs s = signs_of(totals, row);
    if (s.words & (TITLE | AVERAGE | HINT | FOREIGN | EXTREME)) {
        return has_word_of_its_own(s.words) ? judge_longer_name(row, s)
                                            : judge_stock_name(totals, s);
    }
    if (!*row->cells[WO_ROLE_NAME]->text) {
        return s.of_several && !s.rated ? WO_TOTAL : WO_NO_TOTAL;
    }
    bool worked_out =
        s.odd && is_worked_out(totals->roster->source->wanted, row->cells[WO_ROLE_RATING]->text);
    bool fits = s.of_several || (s.is_mean && totals->after_total) ||
                (worked_out && (s.is_mean || s.near_sum));
    return s.odd && fits ? WO_DOUBTFUL_TOTAL : WO_NO_TOTAL;
}

static void add_row(wo_row_sum *sum, int64_t count) {
    sum->troops += count;
    sum->rows++;
}

wo_total_verdict wo_totals_judge(wo_totals *totals, const wo_roster_row *row) {
    wo_total_verdict verdict = judge(totals, row);
    totals->after_total = verdict == WO_TOTAL;
    if (verdict == WO_TOTAL) {
        totals->since_total = (wo_row_sum){0};
    } else if (row->count < 0) {
        totals->since_heading = (wo_row_sum){0};
    } else if (row->count > 0) {
        add_row(&totals->all, row->count);
        add_row(&totals->since_total, row->count);
        add_row(&totals->since_heading, row->count);
    }
    return verdict;
}

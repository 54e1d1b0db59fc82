#include "rules/tokens/read/columns.h"

#include "base/base.h"

enum { HIGHEST_PUBLISHED_CR = 30 };

/* The last two are Open5e's. */
static const char *const CR_HEADINGS[] = {
    "cr", "challenge rating", "challenge", "challenge rating text", "challenge rating decimal",
    NULL};

static bool is_usual_cr(wo_fraction cr) {
    if (cr.denominator == 1) {
        return cr.numerator <= HIGHEST_PUBLISHED_CR;
    }
    return cr.numerator == 1 &&
           (cr.denominator <= 4 || (cr.denominator <= 10 && cr.denominator % 2 == 0));
}

const wo_columns wo_token_columns = {
    .rating = {"cr", "CR", CR_HEADINGS},
    .parse_rating = wo_parse_cr,
    .is_usual_rating = is_usual_cr,
};

/* The baseline: a token battle simulator as anybody would first write it. One battle at a time, one
 * bounded pcg32 draw for each die, compiled at -O2, and counting all that a run's tables need. It
 * shares the scenario with the library, but none of the rules, so it also serves as a check. */
#ifndef WO_BENCH_TEXTBOOK_H
#define WO_BENCH_TEXTBOOK_H

#include "rules/tokens/tally.h"

typedef struct {
    uint64_t results[WO_RESULTS];
    uint64_t endings[WO_ARMIES][WO_ENDINGS];
    uint64_t casualties[WO_ARMIES][WO_RESULTS][WO_TOKEN_COUNTS];
    uint64_t any_fell[WO_ARMIES], any_died[WO_ARMIES];
    uint64_t fell[WO_ALL_CHARACTERS], died[WO_ALL_CHARACTERS], withdrew[WO_ALL_CHARACTERS];
    uint64_t damage[WO_ALL_CHARACTERS];
    uint64_t curves[WO_MAX_ROUNDS + 2][WO_ARMIES][WO_TOKEN_COUNTS];
    uint64_t last_rounds[WO_MAX_ROUNDS + 2][WO_ARMIES][WO_TOKEN_COUNTS];
} textbook_tally;

void textbook_run(const wo_token_opening *opening, uint64_t seed, uint64_t battles,
                  textbook_tally *tally);

#endif

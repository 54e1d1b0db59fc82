/* Figures as a stat block or a character sheet spells them. */
#ifndef WO_RULES_TOKENS_READ_STAT_BLOCK_H
#define WO_RULES_TOKENS_READ_STAT_BLOCK_H

#include "rules/tokens/read/scenario.h"

/* These are as in base/base.h. The first ignores a remark in brackets, as in 40 (5d8+15). */
const char *wo_parse_stat(const char *text, int64_t *result);
const char *wo_parse_threat(const char *text, int64_t *result);     /* 19 or 19-20 */
const char *wo_parse_multiplier(const char *text, int64_t *result); /* 3 or x3 */

/* Works out a duel's damage from its `text`: 1d10+6, 2D6 - 1, 1d8+-2, a flat 5, 7 (1d8+3) slashing,
 * or 1d8+3/19-20/x3, which gives the threat and the multiplier too. */
void wo_read_damage(const wo_fields *fields, wo_duel_sheet *duel);

#endif

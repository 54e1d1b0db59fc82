/* Reading a token battle from a scenario. */
#ifndef WO_RULES_TOKENS_READ_READ_H
#define WO_RULES_TOKENS_READ_READ_H

#include "rules/tokens/rules/rules.h"
#include "sheets/columns.h"

/* ---- Tables of keys ---- */

extern const wo_key wo_token_ruling_keys[];   /* for a wo_token_rulings */
extern const wo_key wo_stance_keys[];         /* for a wo_stance */
extern const wo_key wo_army_character_keys[]; /* an army's `general` and `heroes` */
extern const wo_key wo_character_keys[];      /* for a wo_character */
extern const wo_key wo_attack_keys[];         /* for a wo_attack */

/* ---- armies.c ---- */

/* What token battles take from a roster or a bestiary. */
extern const wo_columns wo_token_columns;

/* Reads everything but `war`. */
bool wo_read_token_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                            wo_token_scenario *scenario);

/* Checks the start of the first battle, given the tokens that the armies have for it. */
bool wo_check_token_start(wo_fields armies[WO_ARMIES], const wo_token_scenario *scenario,
                          const int tokens[WO_ARMIES]);

/* ---- stance.c ---- */

/* The first round that is still to be fought, and the last that can be: a parting roll. */
typedef struct {
    int first, last;
} wo_rounds;

/* Only the first battle of a war can start in the middle. */
static inline wo_rounds wo_rounds_of(const wo_token_scenario *scenario, bool is_first) {
    return (wo_rounds){is_first ? scenario->rounds_fought + 1 : 1,
                       scenario->rulings.max_rounds + 1};
}

void wo_read_stance(const wo_fields *army, wo_rounds rounds, wo_stance *stance);

/* ---- characters.c ---- */

/* Reads the general and the heroes of both armies. */
void wo_read_characters(wo_fields armies[WO_ARMIES], wo_characters *characters);

/* ---- roles.c ---- */

/* Works out who may duel and who may command. */
void wo_find_roles(wo_characters *characters);

/* `fields` is the character's map. */
void wo_warn_of_idle_keys(const wo_fields *fields, const wo_characters *characters, int who);

/* ---- stat_block.c: figures as a stat block or a character sheet spells them ---- */

/* These are as in base/base.h. The first ignores a remark in brackets, as in 40 (5d8+15). */
const char *wo_parse_stat(const char *text, int64_t *result);
const char *wo_parse_threat(const char *text, int64_t *result);     /* 19 or 19-20 */
const char *wo_parse_multiplier(const char *text, int64_t *result); /* 3 or x3 */

/* Works out a duel's damage from its `text`: 1d10+6, 2D6 - 1, 1d8+-2, a flat 5, 7 (1d8+3) slashing,
 * or 1d8+3/19-20/x3, which gives the threat and the multiplier too. */
void wo_read_damage(const wo_fields *fields, wo_duel_sheet *duel);

/* ---- choices.c ---- */

void wo_list_token_choices(wo_fields *top, int army, wo_choices *choices);

#endif

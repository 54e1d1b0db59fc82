/* Token battles in a war: wounds, supplies, hero points and the fallen carry over. */
#ifndef WO_RULES_TOKENS_CAMPAIGN_H
#define WO_RULES_TOKENS_CAMPAIGN_H

#include "rules/tokens/battle.h"
#include "rules/war/war.h"

typedef struct {
    const wo_token_opening *opening;
    const wo_token_scenario *scenario;
    const wo_token_tables *tables;
    const wo_token_setup *setups; /* for each battle */
    const wo_schedule *schedule;
} wo_token_campaign;

/* Gives each army its roster and its members: units, and then characters. False if there is no
 * memory. */
bool wo_list_token_members(const wo_token_scenario *scenario, wo_arena *arena,
                           wo_war_army armies[WO_ARMIES]);

/* Marks in a stage's setup who is absent, and which armies have a plain general. */
void wo_call_the_roll(const wo_schedule *schedule, wo_stage_set fought, int stage,
                      uint64_t fell_earlier, wo_token_setup *setup);

/* `setups` has one for each battle of the war. False if there is no memory. */
bool wo_make_token_war(const wo_token_opening *opening, const wo_token_setup *setups,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest);

/* Casualties are shared out in this many rows at a time: few enough to stay in the cache, and
 * enough that no step waits for the one before it. */
enum { WO_CASUALTY_ROWS = 256 };

/* A unit that is taking losses in a few rows of wars. */
typedef struct {
    _Alignas(WO_CACHE_LINE) wo_figure dropped[WO_CASUALTY_ROWS];
    wo_figure *troops;
    wo_figure weight;
} wo_token_unit_note;

/* What wars in columns keep after the battlefield in their scratch. */
typedef struct {
    /* By row of the war's columns. */
    wo_figure tokens[WO_ARMIES][WO_MOST_WAR_ROWS];
    wo_figure unrecovered[WO_ARMIES][WO_MOST_WAR_ROWS];
    wo_figure both[WO_MOST_WAR_ROWS]; /* a byte of figures for each army */

    /* By row of the battlefield. */
    int16_t mask[WO_MOST_WAR_ROWS], waiting[WO_MOST_WAR_ROWS], worst_hp[WO_MOST_WAR_ROWS];
    int16_t both_by_war[WO_MOST_WAR_ROWS];
    int16_t command[WO_ARMIES][WO_MOST_WAR_ROWS];         /* see `call_the_roll` in the kernel */
    int16_t has_reserve[WO_ARMIES][WO_MOST_WAR_ROWS];     /* a character who stands, and rests */
    int16_t hp_away[WO_ALL_CHARACTERS][WO_MOST_WAR_ROWS]; /* by slot */

    wo_token_unit_note units[]; /* of one army */
} wo_token_war_notes;

WO_DECLARE_WAR_KERNELS(wo_column_rules, wo_token_column_rules);

#endif

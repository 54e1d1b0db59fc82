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
    bool starts_with_rest;
} wo_token_campaign;

/* `setups` has one for each battle of the war. False if there is no memory. */
bool wo_make_token_war(const wo_token_opening *opening, const wo_token_setup *setups,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest);

/* What wars in columns keep after the battlefield in their scratch. */
typedef struct {
    /* By row of the war's columns. */
    int32_t tokens[WO_ARMIES][WO_MOST_WAR_ROWS];
    int32_t unrecovered[WO_ARMIES][WO_MOST_WAR_ROWS];
    int32_t endings[WO_ARMIES][WO_MOST_WAR_ROWS];
    int32_t leader_hp[WO_MOST_WAR_ROWS];

    int16_t best_hp[WO_MOST_WAR_ROWS], worst_hp[WO_MOST_WAR_ROWS]; /* by row of the battlefield */
    int32_t dropped[][WO_ROW_MULTIPLE];                            /* for each unit of one army */
} wo_token_war_notes;

WO_DECLARE_KERNELS(wo_column_rules, wo_token_column_rules);

#endif

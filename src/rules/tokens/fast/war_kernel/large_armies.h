/* The sums of large armies (rules/war/columns.h) do not fit a column, so the reference's own
 * functions work them out row by row. */
#ifndef WO_RULES_TOKENS_FAST_WAR_KERNEL_LARGE_ARMIES_H
#define WO_RULES_TOKENS_FAST_WAR_KERNEL_LARGE_ARMIES_H

#include "rules/tokens/rules/campaign.h"
#include "rules/tokens/rules/strength.h"

static void find_tokens_by_row(const wo_token_scenario *scenario, const wo_war_columns *columns,
                               wo_token_war_notes *notes) {
    for (int row = 0; row < columns->rows; row++) {
        wo_u128 scores[WO_ARMIES];
        int tokens[WO_ARMIES];
        for (int side = 0; side < WO_ARMIES; side++) {
            const wo_token_army *army = &scenario->armies[side];
            size_t units = army->roster.unit_count;
            scores[side] =
                wo_weigh_troops(wo_row_troops(columns, side, units, row), army->weights, units);
        }
        wo_starting_tokens(&scenario->rulings, scores, tokens);
        for (int side = 0; side < WO_ARMIES; side++) {
            notes->tokens[side][row] = tokens[side];
        }
    }
}

static void take_casualties_by_row(const wo_token_scenario *scenario, const wo_war_columns *columns,
                                   wo_token_war_notes *notes, int side) {
    const wo_token_army *army = &scenario->armies[side];
    size_t units = army->roster.unit_count;
    for (int row = 0; row < columns->rows; row++) {
        int shares = scenario->rulings.share_by_tokens ? WO_MAX(notes->tokens[side][row], 1)
                                                       : WO_MOST_TOKENS;
        wo_token_casualties(army, wo_row_troops(columns, side, units, row),
                            notes->unrecovered[side][row], shares, columns->row_losses);
        for (size_t unit = 0; unit < units; unit++) {
            wo_unit_column(columns, side, unit)[row] -= (int32_t)columns->row_losses[unit];
        }
    }
}

#endif

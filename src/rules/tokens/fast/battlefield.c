/* Gets the kernel ready for a scenario: who may meet whom in a duel, and the kernel's memory. */
#include "rules/tokens/fast/duels.h"

/* ---- Groups of fighters ---- */

/* All who are linked to this character, a bit for each. */
static uint64_t find_group(const wo_characters *characters, int member) {
    uint64_t group = wo_bit(member);
    for (uint64_t before = 0; before != group;) {
        before = group;
        for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
            const wo_character *c = &characters->all[who];
            uint64_t linked =
                wo_bit(who) | wo_targets_of(c) | (c->defends & characters->duel_targets);
            group |= linked & group ? linked : 0;
        }
    }
    return group;
}

static int number_in_group(uint64_t members, int who) {
    return __builtin_popcountll(members & (wo_bit(who) - 1));
}

static bool find_links(wo_fighter *fighter, uint64_t members, uint64_t targets, wo_arena *arena) {
    const wo_character *character = fighter->character;
    fighter->target_count = wo_may_challenge(character) ? character->challenge_count : 0;
    fighter->targets = WO_NEW(arena, int, (size_t)fighter->target_count + 1);
    for (int i = 0; fighter->targets && i < fighter->target_count; i++) {
        fighter->targets[i] = number_in_group(members, character->challenges[i]);
    }
    for (uint64_t left = character->defends & targets; left; left &= left - 1) {
        fighter->wards |= wo_bit(number_in_group(members, __builtin_ctzll(left)));
    }
    return fighter->targets != NULL;
}

static bool lay_out_damage(wo_fighter *fighter, wo_arena *arena) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    int dice = sheet->damage.dice * sheet->multiplier;
    fighter->sides = WO_NEW(arena, int, (size_t)dice);
    fighter->throws = (wo_damage_half(*)[2])WO_NEW(arena, wo_damage_half, 2 * ((size_t)dice + 1));
    if (!fighter->sides || !fighter->throws) {
        return false;
    }
    for (int die = 0; die < dice; die++) {
        fighter->sides[die] = wo_sides_of_die(&sheet->damage, die);
    }
    for (int i = 0; i == 0 || fighter->throws[i - 1][0].end < sheet->damage.dice ||
                    fighter->throws[i - 1][1].end < dice;
         i++) {
        for (int which = 0; which < 2; which++) {
            fighter->throws[i][which] =
                i ? wo_next_damage_half(sheet, which, fighter->throws[i - 1][which])
                  : wo_first_damage_half(sheet, which);
        }
        fighter->throw_count++;
    }
    return true;
}

/* His own targets, and then each who may challenge him or a ward. Two who challenge each other are
 * listed once, unless another opponent would come between. Returns how many there are, and stops at
 * `room`. */
static int list_opponents(const wo_duel_group *group, int number, wo_opponent *list, int room) {
    const wo_fighter *fighter = &group->fighters[number];
    int count = 0;
    for (; count < fighter->target_count; count++) {
        list[count] = (wo_opponent){fighter->targets[count], true, .challenges = WO_NOBODY};
    }
    for (int other = 0; other < group->count; other++) {
        const wo_fighter *foe = &group->fighters[other];
        for (int i = 0; i < foe->target_count && count < room; i++) {
            int target = foe->targets[i];
            if (target == number && count == fighter->target_count && count &&
                list[count - 1].fighter == other) {
                list[count - 1].challenges = number;
            } else if (target == number || fighter->wards & wo_bit(target)) {
                list[count++] = (wo_opponent){other, false, .challenges = target};
            }
        }
    }
    return count;
}

/* Gives up once the group proves too large for any vector. */
static bool find_opponents(wo_duel_group *group, wo_arena *arena) {
    enum { ROOM = 256, TURN_COST = 8, ATTACK_COST = 6 };
    for (int number = 0; number < group->count && wo_is_small(group, WO_MOST_LANES); number++) {
        wo_fighter *fighter = &group->fighters[number];
        int attacks = fighter->character->duel.to_hit.count;
        wo_opponent list[ROOM];
        fighter->opponent_count = list_opponents(group, number, list, ROOM);
        fighter->opponents = WO_NEW(arena, wo_opponent, (size_t)fighter->opponent_count);
        if (!fighter->opponents) {
            return false;
        }
        for (int i = 0; i < fighter->opponent_count; i++) {
            list[i].column = group->opponent_columns;
            list[i].margin_at = (WO_FIGHTER_COLUMNS + list[i].fighter) * WO_FIELD_STRIDE;
            list[i].party_at =
                (WO_FIGHTER_COLUMNS + wo_other_party(number, &list[i])) * WO_FIELD_STRIDE;
            fighter->opponents[i] = list[i];
            group->opponent_columns += 1 + attacks;
        }
        group->turn_cost += TURN_COST + fighter->opponent_count * (2 + attacks * ATTACK_COST);
    }
    return true;
}

/* Those with few attacks get spare ones that always miss. A loop that is as long for everybody
 * takes less time than one whose length the CPU cannot foresee. */
static void place_attacks(wo_duel_group *group) {
    enum { MOST_WITH_SPARES = 3 };
    int most = 0;
    for (int i = 0; i < group->count; i++) {
        most = WO_MAX(most, group->fighters[i].character->duel.to_hit.count);
    }
    for (int i = 0; i < group->count; i++) {
        wo_fighter *fighter = &group->fighters[i];
        fighter->first_attack = group->attack_count;
        fighter->attack_room =
            WO_MAX(fighter->character->duel.to_hit.count, WO_MIN(most, MOST_WITH_SPARES));
        group->attack_count += fighter->attack_room;
    }
}

static bool form_group(const wo_token_scenario *scenario, uint64_t members, wo_duel_group *group,
                       wo_arena *arena) {
    group->fighters = WO_NEW(arena, wo_fighter, (size_t)__builtin_popcountll(members));
    if (!group->fighters) {
        return false;
    }
    for (uint64_t left = members; left; left &= left - 1) {
        int who = __builtin_ctzll(left);
        wo_fighter *fighter = &group->fighters[group->count++];
        *fighter =
            (wo_fighter){who, scenario->slots[who].hp, .character = &scenario->characters.all[who]};
        group->any_withdraws |= fighter->character->withdraw_at > 0;
        if (!find_links(fighter, members, scenario->characters.duel_targets, arena) ||
            !lay_out_damage(fighter, arena)) {
            return false;
        }
    }
    place_attacks(group);
    return find_opponents(group, arena);
}

const wo_token_tables *wo_make_token_tables(const wo_token_scenario *scenario, wo_arena *arena) {
    wo_token_tables *tables = WO_NEW(arena, wo_token_tables, 1);
    if (!tables) {
        return NULL;
    }
    tables->scenario = scenario;
    for (uint64_t left = scenario->characters.duel_targets; left;) {
        uint64_t members = find_group(&scenario->characters, __builtin_ctzll(left));
        if (!form_group(scenario, members, &tables->groups[tables->group_count++], arena)) {
            return NULL;
        }
        left &= ~members;
    }
    return tables;
}

/* ---- Memory ---- */

/* In bytes, for vectors of any width. */
static size_t workspace_of(const wo_duel_group *group) {
    size_t if_small =
        (size_t)(group->opponent_columns * wo_small_duel_rows(group)) * sizeof(int16_t);
    size_t if_large = WO_LARGE_DUEL_ROWS * wo_large_duel_size(group) +
                      (size_t)group->attack_count * sizeof(wo_rolled_attacks);
    return WO_MAX(if_small, if_large);
}

/* Where each part starts, and the last one ends, in 16-bit numbers. */
typedef struct {
    size_t fighting, finished, notes, duelling, settled, given, workspace, end;
} layout;

static size_t cells_of(int columns) {
    return (size_t)columns * WO_FIELD_STRIDE;
}

static layout lay_out(const wo_token_tables *tables) {
    const wo_token_scenario *scenario = tables->scenario;
    int duel_columns = 0;
    size_t workspace = 0;
    for (int i = 0; i < tables->group_count; i++) {
        duel_columns = WO_MAX(duel_columns, WO_FIGHTER_COLUMNS + 3 * tables->groups[i].count);
        workspace = WO_MAX(workspace, workspace_of(&tables->groups[i]));
    }
    layout at = {0};
    at.finished = at.fighting + cells_of(WO_RESOURCE_COLUMNS + scenario->resource_count);
    at.notes = at.finished + cells_of(WO_RESOURCE_COLUMNS + scenario->resource_count);
    at.duelling = at.notes + cells_of(WO_NOTE_CHARACTERS + scenario->characters.first[WO_ARMIES]);
    at.settled = at.duelling + cells_of(duel_columns);
    at.given = at.settled + cells_of(duel_columns);
    at.workspace = at.given + cells_of(WO_GIVEN_RESOURCES + scenario->resource_count);
    at.end = at.workspace + workspace / sizeof(int16_t);
    return at;
}

size_t wo_battlefield_size(const wo_token_tables *tables) {
    return lay_out(tables).end * sizeof(int16_t);
}

wo_battlefield wo_battlefield_in(const wo_token_tables *tables, void *scratch) {
    layout at = lay_out(tables);
    int16_t *cells = scratch;
    return (wo_battlefield){.tables = tables,
                            .given = cells + at.given,
                            .fighting = cells + at.fighting,
                            .finished = cells + at.finished,
                            .notes = cells + at.notes,
                            .duelling = cells + at.duelling,
                            .settled = cells + at.settled,
                            .workspace = cells + at.workspace};
}

const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel) {
    return kernel == WO_KERNEL_REFERENCE ? NULL : WO_CHOOSE_KERNEL(wo_token_kernel, kernel);
}

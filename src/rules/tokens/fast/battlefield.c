/* Gets the kernel ready for a scenario: who may meet whom in a duel, and the kernel's memory. */
#include "rules/tokens/fast/fast.h"

/* ---- Groups of fighters. Sets of characters have a bit for each. ---- */

/* The targets that a character challenges or defends. */
static uint64_t links_of(const wo_character *character, uint64_t targets) {
    return wo_targets_of(character) | (character->defends & targets);
}

static uint64_t find_group(const wo_characters *characters, uint64_t targets, int member) {
    uint64_t group = wo_bit(member);
    for (uint64_t before = 0; before != group;) {
        before = group;
        for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
            uint64_t linked = wo_bit(who) | links_of(&characters->all[who], targets);
            group |= linked & group ? linked : 0;
        }
    }
    return group;
}

static int number_in_group(uint64_t members, int who) {
    bool is_member = who != WO_NOBODY && members & wo_bit(who);
    return is_member ? __builtin_popcountll(members & (wo_bit(who) - 1)) : WO_NOBODY;
}

static bool lay_out_damage(wo_fighter *fighter, wo_arena *arena) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    int dice = sheet->damage.dice * sheet->multiplier;
    fighter->dice = WO_NEW(arena, wo_damage_die, (size_t)dice);
    fighter->throws = WO_NEW(arena, wo_attack_throw, (size_t)dice / 2 + 1);
    for (int die = 0; fighter->dice && fighter->throws && die < dice; fighter->throw_count++) {
        wo_attack_throw layout = wo_attack_throw_from(sheet, die);
        fighter->throws[fighter->throw_count] = layout;
        for (int half = 0; half < 2; half++) {
            for (int ways = 1; die < layout.ends[half]; ways *= fighter->dice[die++].sides) {
                fighter->dice[die] =
                    (wo_damage_die){(int16_t)(2 * fighter->throw_count + half), (int16_t)ways,
                                    (int16_t)wo_sides_of_die(&sheet->damage, die)};
            }
        }
    }
    return fighter->dice && fighter->throws;
}

/* Two who challenge each other are listed once, unless another opponent would come between. */
static void add_opponent(wo_duel_group *group, int number, wo_opponent opponent) {
    wo_fighter *fighter = &group->fighters[number];
    wo_fighter *victim = &group->fighters[opponent.fighter];
    if (fighter->opponent_count == 1 && fighter->opponents[0].fighter == opponent.fighter &&
        opponent.against == number) {
        fighter->opponents[0].challengers[1] = opponent.fighter;
        return;
    }
    opponent.first_blow = group->blow_count;
    group->blow_count += fighter->character->duel.to_hit.count;
    if (!fighter->character->duel.ranged) {
        victim->pursuers |= wo_bit(number);
    }
    fighter->opponents[fighter->opponent_count++] = opponent;
}

static wo_opponent opponent_by(int fighter, int against, int challenger) {
    return (wo_opponent){
        .fighter = fighter, .against = against, .challengers = {challenger, challenger}};
}

/* His own target, and then each who may challenge him or his ward. */
static bool list_opponents(wo_duel_group *group, int number, wo_arena *arena) {
    wo_fighter *fighter = &group->fighters[number];
    fighter->opponents = WO_NEW(arena, wo_opponent, (size_t)group->count);
    if (!fighter->opponents) {
        return false;
    }
    if (fighter->target != WO_NOBODY) {
        add_opponent(group, number, opponent_by(fighter->target, number, number));
    }
    for (int other = 0; other < group->count; other++) {
        int target = group->fighters[other].target;
        if (target != WO_NOBODY && (target == number || target == fighter->ward)) {
            add_opponent(group, number, opponent_by(other, target, other));
        }
    }
    return true;
}

static bool form_group(const wo_token_scenario *scenario, uint64_t members, wo_duel_group *group,
                       wo_arena *arena) {
    group->fighters = WO_NEW(arena, wo_fighter, (size_t)__builtin_popcountll(members));
    for (uint64_t left = members; group->fighters && left; left &= left - 1) {
        int who = __builtin_ctzll(left);
        const wo_character *character = &scenario->characters.all[who];
        int target = wo_may_challenge(character) ? character->challenges[0] : WO_NOBODY;
        group->fighters[group->count++] = (wo_fighter){
            who, scenario->slots[who].hp, character, .target = number_in_group(members, target),
            .ward = number_in_group(
                members, character->defends ? __builtin_ctzll(character->defends) : WO_NOBODY)};
    }
    for (int number = 0; number < group->count; number++) {
        if (!list_opponents(group, number, arena) ||
            !lay_out_damage(&group->fighters[number], arena)) {
            return false;
        }
        group->most_throws = WO_MAX(group->most_throws, group->fighters[number].throw_count);
    }
    return group->fighters != NULL;
}

const wo_token_tables *wo_make_token_tables(const wo_token_scenario *scenario, wo_arena *arena) {
    const wo_characters *characters = &scenario->characters;
    wo_token_tables *tables = WO_NEW(arena, wo_token_tables, 1);
    if (!tables) {
        return NULL;
    }
    tables->scenario = scenario;
    for (uint64_t left = characters->duel_targets; left;) {
        uint64_t members = find_group(characters, characters->duel_targets, __builtin_ctzll(left));
        if (!form_group(scenario, members, &tables->groups[tables->group_count++], arena)) {
            return NULL;
        }
        left &= ~members;
    }
    return tables;
}

/* ---- Memory ---- */

enum { USUAL_BLOW_CELLS = 12 * 1024, FEWEST_VECTORS = 8 };

static int blow_columns(const wo_duel_group *group) {
    return group->blow_count + 2 * group->most_throws;
}

int wo_rows_of_blows(const wo_duel_group *group) {
    int vectors = USUAL_BLOW_CELLS / blow_columns(group) / WO_MOST_LANES;
    return WO_MAX(vectors, FEWEST_VECTORS) * WO_MOST_LANES;
}

/* Where each part starts, and the last one ends, in 16-bit numbers. */
typedef struct {
    size_t fighting, finished, notes, duelling, settled, given, blows, end;
} layout;

static size_t cells_of(int columns) {
    return (size_t)columns * WO_FIELD_STRIDE;
}

static layout lay_out(const wo_token_tables *tables) {
    const wo_token_scenario *scenario = tables->scenario;
    int most_fighters = 0;
    int blow_cells = 0;
    for (int i = 0; i < tables->group_count; i++) {
        const wo_duel_group *group = &tables->groups[i];
        most_fighters = WO_MAX(most_fighters, group->count);
        blow_cells = WO_MAX(blow_cells, blow_columns(group) * wo_rows_of_blows(group));
    }
    layout at = {0};
    at.finished = at.fighting + cells_of(WO_RESOURCE_COLUMNS + scenario->resource_count);
    at.notes = at.finished + cells_of(WO_RESOURCE_COLUMNS + scenario->resource_count);
    at.duelling = at.notes + cells_of(WO_NOTE_CHARACTERS + scenario->characters.first[WO_ARMIES]);
    at.settled = at.duelling + cells_of(WO_FIGHTER_COLUMNS + 2 * most_fighters);
    at.given = at.settled + cells_of(WO_FIGHTER_COLUMNS + most_fighters);
    at.blows = at.given + cells_of(WO_GIVEN_RESOURCES + scenario->resource_count);
    at.end = at.blows + (size_t)blow_cells;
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
                            .duelling = cells + at.duelling,
                            .settled = cells + at.settled,
                            .notes = cells + at.notes,
                            .blows = cells + at.blows};
}

const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel) {
    return kernel == WO_KERNEL_REFERENCE ? NULL : WO_CHOOSE_KERNEL(wo_token_kernel, kernel);
}

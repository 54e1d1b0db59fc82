#include "rules/tokens/fast/fighters.h"

#include "rules/tokens/rules/forces.h"

/* Sets of characters have a bit for each. */
static uint64_t find_targets(const wo_cast *cast) {
    uint64_t targets = 0;
    for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
        if (wo_may_challenge(&cast->characters[who])) {
            targets |= wo_bit(cast->characters[who].challenge);
        }
    }
    return targets;
}

/* The targets that a character challenges or defends. */
static uint64_t links_of(const wo_character *character, uint64_t targets) {
    return (wo_may_challenge(character) ? wo_bit(character->challenge) : 0) |
           (character->defends == WO_NOBODY ? 0 : wo_bit(character->defends) & targets);
}

static uint64_t find_group(const wo_cast *cast, uint64_t targets, int member) {
    uint64_t group = wo_bit(member);
    for (uint64_t before = 0; before != group;) {
        before = group;
        for (int who = 0; who < cast->first[WO_ARMIES]; who++) {
            uint64_t linked = wo_bit(who) | links_of(&cast->characters[who], targets);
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
        for (int cup = 0; cup < 2; cup++) {
            for (int ways = 1; die < layout.ends[cup]; ways *= fighter->dice[die++].sides) {
                fighter->dice[die] =
                    (wo_damage_die){(int16_t)(2 * fighter->throw_count + cup), (int16_t)ways,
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

static bool form_group(const wo_token_forces *forces, uint64_t members, wo_duel_group *group,
                       wo_arena *arena) {
    group->fighters = WO_NEW(arena, wo_fighter, (size_t)__builtin_popcountll(members));
    for (uint64_t left = members; group->fighters && left; left &= left - 1) {
        int who = __builtin_ctzll(left);
        const wo_character *character = &forces->scenario.cast.characters[who];
        int target = wo_may_challenge(character) ? character->challenge : WO_NOBODY;
        group->fighters[group->count++] = (wo_fighter){
            who, forces->places[who].hp, character, .target = number_in_group(members, target),
            .ward = number_in_group(members, character->defends)};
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

bool wo_tabulate_fighters(wo_token_forces *forces, wo_arena *arena) {
    const wo_cast *cast = &forces->scenario.cast;
    uint64_t targets = find_targets(cast);
    wo_fighters *fighters = forces->fighters = targets ? WO_NEW(arena, wo_fighters, 1) : NULL;
    for (uint64_t left = targets; left;) {
        uint64_t members = find_group(cast, targets, __builtin_ctzll(left));
        if (!fighters ||
            !form_group(forces, members, &fighters->groups[fighters->group_count++], arena)) {
            return false;
        }
        left &= ~members;
    }
    return true;
}

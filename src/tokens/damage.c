/* Reads dice as a character sheet has them: 1d10+6, 2D6 - 1, d8+1d6, or a flat 5. */
#include "tokens/scenario.h"

#include <stdlib.h>
#include <string.h>

static const char NOT_DICE[] = "is not dice such as 1d10+6";

/* The number at `*text`, or `usual` if there is none. Anything huge comes out past every limit. */
static int scan_number(const char **text, int usual) {
    *text += strspn(*text, " ");
    size_t digits = strspn(*text, "0123456789");
    int number = digits > 5 ? 100000 : (int)strtol(*text, NULL, 10);
    *text += digits;
    *text += strspn(*text, " ");
    return digits ? number : usual;
}

static const char *add_dice(wo_damage *damage, int count, int sides) {
    if (count < 1 || sides < 1) {
        return NOT_DICE;
    }
    wo_u128 ways = wo_lcm((uint64_t)damage->ways, (uint64_t)sides);
    damage->dice += count;
    if (damage->kind_count == WO_MOST_DICE_KINDS || damage->dice > WO_MAX_DAMAGE_DICE ||
        sides > WO_MAX_SIDES || ways > INT16_MAX) {
        return "is past the limit of 100 dice of up to 1,000 sides, in 4 ordinary kinds";
    }
    damage->ways = (int)ways;
    damage->kinds[damage->kind_count].count = count;
    damage->kinds[damage->kind_count++].sides = sides;
    return NULL;
}

static const char *scan_term(const char **text, int sign, wo_damage *damage) {
    int number = scan_number(text, -1);
    if (**text == 'd' || **text == 'D') {
        ++*text;
        return sign < 0 ? NOT_DICE : add_dice(damage, abs(number), scan_number(text, 0));
    }
    damage->bonus += sign * number;
    if (abs(damage->bonus) > WO_MAX_MODIFIER) {
        return "has a bonus outside the limits of -1,000 to 1,000";
    }
    return number < 0 ? NOT_DICE : NULL;
}

static const char *parse(const char *text, wo_damage *damage) {
    const char *cause = scan_term(&text, 1, damage);
    while (!cause && *text) {
        bool is_dash = !strncmp(text, "−", 3) || !strncmp(text, "–", 3);
        if (!is_dash && *text != '+' && *text != '-') {
            return NOT_DICE;
        }
        int sign = *text == '+' ? 1 : -1;
        text += is_dash ? 3 : 1;
        cause = scan_term(&text, sign, damage);
    }
    if (!cause && damage->dice == 0) {
        damage->bonus--;
        return add_dice(damage, 1, 1);
    }
    return cause;
}

void wo_read_damage(const wo_fields *duel, int multiplier, wo_damage *damage) {
    damage->ways = 1;
    const char *cause = parse(damage->text, damage);
    int dice_alone = 0;
    for (int i = 0; i < damage->kind_count; i++) {
        dice_alone += damage->kinds[i].count * damage->kinds[i].sides;
    }
    if (!cause && (dice_alone + WO_MAX(damage->bonus, 0)) * multiplier > WO_MAX_HP) {
        cause = "could deal more than the limit of 30,000 in one critical hit";
    }
    if (cause) {
        wo_fields_refuse(duel, "damage", "damage: '%.80s' %s", damage->text, cause);
    }
}

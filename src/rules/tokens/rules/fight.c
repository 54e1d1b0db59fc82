#include "rules/tokens/rules/fight.h"

#include <stdarg.h>
#include <stdio.h>

void wo_ask_referee(const wo_referee *referee, wo_request request, int *values, const char *terms,
                    ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, terms);
    vsnprintf(text, sizeof text, terms, arguments);
    va_end(arguments);
    request.terms = text;
    referee->ask(referee->context, &request, values);
}

static const char *fate_of(const wo_token_forces *forces, const int16_t *stocks, int who) {
    if (wo_has_fallen(forces, stocks, who)) {
        return wo_is_dead(forces, stocks, who) ? " and falls dead" : " and falls";
    }
    return wo_is_active(forces, stocks, who) ? "" : " and withdraws";
}

void wo_wound(const wo_token_fight *fight, int who, int damage) {
    const wo_token_forces *forces = fight->setup->forces;
    int16_t *hp = &fight->battle->stocks[forces->places[who].hp];
    *hp = (int16_t)(*hp - damage);
    WO_TELL_MORE(fight->referee.story, "; %s has %d hp%s.",
                 wo_character_of(fight->setup, who)->name, *hp,
                 fate_of(forces, fight->battle->stocks, who));
}

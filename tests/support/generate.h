/* Random valid scenarios, made from the tables of keys, and the same for a given seed. The armies
 * are A and B, their first units are "Unit 1", and their characters are a0, a1... and b0, b1...
 * Each text lasts until the next call. */
#ifndef WO_TESTS_GENERATE_H
#define WO_TESTS_GENERATE_H

#include "input/keys.h"

/* A PLAIN scenario is one battle that can be solved exactly. WITH_FORCES, an army may be several
 * forces or a bare number, instead of a list of units. WITH_CAMPAIGN, a war may have days,
 * branches, fronts and results so far, and rest and rallying may be left to roll. */
enum {
    PLAIN = 0,
    WITH_HEROES = 1,
    WITH_WAR = 2,
    WITH_FORCES = 4,
    WITH_CAMPAIGN = 8,
    WITH_EVERYTHING = 15
};

const char *generate_token_scenario(uint64_t seed, int features);
const char *generate_machine_scenario(uint64_t seed, int features);

/* Whether the key is one that scenarios get. Those that name files or ask questions are not. */
bool is_generated(const wo_key *key);

/* Another value for a key of this army (or -1) in the last scenario, as YAML. It may not go with
 * the other keys. */
const char *generate_value(const wo_key *key, int army);

#endif

/* Random scenarios that use every key, the same for a given seed. Each lasts until the next call.
 */
#ifndef WO_TESTS_GENERATE_H
#define WO_TESTS_GENERATE_H

#include "base/basics.h"

enum { PLAIN = 0, WITH_HEROES = 1, WITH_WAR = 2 };

const char *generate_token_scenario(uint64_t seed, int features);
const char *generate_machine_scenario(uint64_t seed, int features);

#endif

/* Fingerprints of token battles. They take in what the rules add up, and not what was written, so
 * that changes which cannot matter, or which come to the same, are not fought again. */
#ifndef WO_RULES_TOKENS_FAST_FINGERPRINT_H
#define WO_RULES_TOKENS_FAST_FINGERPRINT_H

#include "rules/tokens/rules/forces.h"

/* Between them, these add all that bears on a battle's odds, except its starting tokens and what
 * each token costs. */
void wo_fingerprint_forces(const wo_token_forces *forces, wo_fingerprint *print);
void wo_fingerprint_token_setup(const wo_token_setup *setup, wo_fingerprint *print);

#endif

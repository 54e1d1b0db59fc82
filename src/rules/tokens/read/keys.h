/* The tables of keys that the readers of a token battle share. */
#ifndef WO_RULES_TOKENS_READ_KEYS_H
#define WO_RULES_TOKENS_READ_KEYS_H

#include "input/keys.h"

extern const wo_key wo_token_ruling_keys[]; /* for a wo_token_rulings */
extern const wo_key wo_stance_keys[];       /* for a wo_stance */
extern const wo_key wo_cast_keys[];         /* an army's `general` and `heroes` */
extern const wo_key wo_character_keys[];    /* for a wo_character */
extern const wo_key wo_attack_keys[];       /* for a wo_attack */

#endif

#include "engine/rulebook.h"

static void add_fractions(wo_fingerprint *print, const wo_fraction *fractions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        WO_FINGERPRINT(print, fractions[i].numerator, fractions[i].denominator);
    }
}

static void add_modifiers(wo_fingerprint *print, const wo_modifiers *modifiers) {
    wo_fingerprint_add(print, modifiers->count);
    for (int i = 0; i < modifiers->count; i++) {
        wo_fingerprint_add(print, modifiers->values[i]);
    }
}

static void add_value(wo_fingerprint *print, const wo_key *key, const void *value) {
    switch (key->type) {
    case WO_KEY_FLAG:
    case WO_KEY_WHOLE:
    case WO_KEY_WORD:
    case WO_KEY_WORDS:
        wo_fingerprint_add(print, wo_load_integer(value, key->size));
        break;
    case WO_KEY_AMOUNT:
    case WO_KEY_WEIGHTS:
        add_fractions(print, value, key->size / sizeof(wo_fraction));
        break;
    case WO_KEY_MODIFIERS:
        add_modifiers(print, value);
        break;
    case WO_KEY_MAP:
    case WO_KEY_PART:
        wo_fingerprint_keys(print, key->keys, value);
        break;
    default:
        break;
    }
}

void wo_fingerprint_keys(wo_fingerprint *print, const wo_key *keys, const void *owner) {
    for (const wo_key *key = keys; key->type; key++) {
        if (key->given) {
            wo_fingerprint_add(print, *(const bool *)((const char *)owner + key->given - 1));
        }
        if (key->size) {
            add_value(print, key, (const char *)owner + key->offset);
        }
    }
}

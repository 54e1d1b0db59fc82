#include "spelling.h"

#include <ctype.h>
#include <string.h>

#include "commands.h"
#include "options.h"

static bool same_letter(char typed, char wanted) {
    return tolower((unsigned char)typed) == wanted;
}

/* Can `typed` be mended with so many letters added, dropped, changed or swapped? A word cut short
 * after three letters or more needs no mending. */
static bool is_within(const char *typed, const char *word, int slips, int matched) {
    for (; *word && same_letter(*typed, *word); matched++) {
        typed++;
        word++;
    }
    if (!*typed) {
        return matched >= 3 || (int)strlen(word) <= slips;
    }
    if (slips-- == 0) {
        return false;
    }
    if (!*word) {
        return is_within(typed + 1, word, slips, matched);
    }
    bool swapped = word[1] && same_letter(typed[0], word[1]) && same_letter(typed[1], word[0]);
    return (swapped && is_within(typed + 2, word + 2, slips, matched)) ||
           is_within(typed + 1, word + 1, slips, matched) ||
           is_within(typed + 1, word, slips, matched) || is_within(typed, word + 1, slips, matched);
}

/* One slip is forgiven in a short word, and two in a longer one. */
static const char *nearest(const char *typed, const char *const *words, size_t count) {
    int most_slips = strlen(typed) > 5 ? 2 : 1;
    for (int slips = 0; slips <= most_slips; slips++) {
        for (size_t i = 0; i < count; i++) {
            if (is_within(typed, words[i], slips, 0)) {
                return words[i];
            }
        }
    }
    return NULL;
}

const char *wo_cli_nearest_command(const char *typed) {
    const char *names[COMMAND_COUNT];
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        names[i] = wo_cli_commands[i].name;
    }
    return nearest(typed, names, COMMAND_COUNT);
}

const char *wo_cli_nearest_option(const char *typed, unsigned among) {
    const char *names[OPTION_COUNT];
    size_t count = 0;
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (among & OPTION_BIT(id)) {
            names[count++] = wo_cli_options[id].name;
        }
    }
    return nearest(typed, names, count);
}

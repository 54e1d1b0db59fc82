#include "scenario/scenario.h"

#include <string.h>

#include "base/base.h"
#include "rules/tokens/tokens.h"
#include "rules/war_machine/war_machine.h"

const char *const wo_rule_set_names[] = {"tokens", "war-machine", NULL};

const wo_key wo_first_keys[] = {
    {"title", "Title", WO_KEY_TEXT, WO_AT(wo_shared_values, title), .show = WO_COMMON,
     .absent = "The armies' names", .help = "A heading for the results."},
    {"rules", "Rules", WO_KEY_WORD, .required = true, .words = wo_rule_set_names,
     .word_labels = WO_WORDS("Token battle", "War Machine"), .show = WO_COMMON,
     .help = "The mass combat rules by which the battle is fought."},
    {0},
};

const wo_key wo_variant_keys[] = {
    {"variants", "Variants", WO_KEY_NAMED, .limit = WO_MAX_VARIANTS, .defines = WO_NAMES_VARIANT,
     .group = "Variants and expectations",
     .help = "Other versions of this battle, such as one for each level of party, to compare.",
     WO_EACH("Variant", WO_KEY_NAMED, .limit = WO_MAX_CHANGES, .refers = WO_NAMES_PATH,
             .example = "{}", .help = "What is different, as in `Horde.scale: 1.2`.",
             WO_EACH("Change", .type = WO_KEY_ANY))},
    {"events", "Events", WO_KEY_NAMED, .limit = WO_MAX_EVENTS, .defines = WO_NAMES_EVENT,
     .group = "Events",
     .help = "What the party may achieve before the battle, such as winning allies. Any of them "
             "can happen together.",
     WO_EACH("Event", WO_KEY_NAMED, .limit = WO_MAX_CHANGES, .refers = WO_NAMES_PATH,
             .example = "{}", .help = "What it changes, as in `Vale.units.Dwarves: add 200`.",
             WO_EACH("Change", .type = WO_KEY_ANY))},
    {"happened", "What has happened", WO_KEY_LIST, .limit = WO_MAX_CHANGES, .group = "Events",
     .absent = "Nothing yet", .help = "The events that have happened, by name.",
     WO_EACH("Event", WO_KEY_TEXT, .required = true, .refers = WO_NAMES_EVENT)},
    {"expect", "Expectations", WO_KEY_NAMED, .limit = WO_MAX_CHANGES, .refers = WO_NAMES_MEASURE,
     .group = "Variants and expectations",
     .help = "The band that each figure should stay in, as in `Vale.wins: 55% to 70%`.",
     WO_EACH("Expectation", WO_KEY_TEXT, .required = true, .example = "55% to 70%")},
    {0},
};

const wo_key wo_last_keys[] = {
    {"bestiary", "Bestiary", WO_KEY_LIST, .limit = WO_MAX_BESTIARIES, .group = "Files",
     .example = "monsters.csv",
     .help = "Lists of monsters, from which units take what they leave out. Where they disagree, "
             "the first is followed.",
     WO_EACH("Monster list", WO_KEY_FILE, .required = true, .example = "monsters.csv")},
    {"hidden_rows", "Hidden rows", WO_KEY_WORD, WO_AT(wo_shared_values, hidden_rows),
     .usual = WO_HIDDEN_REFUSED, .words = wo_hidden_rows_words,
     .word_labels = WO_WORDS("Count them", "Leave them out"), .group = "Files", .absent = "Ask",
     .help = "What to do with the troops in a workbook's hidden or filtered rows."},
    {"encoding", "Encoding", WO_KEY_TEXT, WO_AT(wo_shared_values, encoding), .group = "Files",
     .absent = "UTF-8", .example = "windows-1252",
     .help = "How the text of the CSV files is stored, if their accents come out wrong."},
    {"game", "Saved game", WO_KEY_ANY, .show = WO_HIDDEN,
     .help = "The rolls and answers of a game at the table, as they were saved."},
    {0},
};

#define TOP(label, own_keys, description)                                                          \
    {                                                                                              \
        NULL, label, WO_KEY_MAP,                                                                   \
            .help = (description),                                                                 \
            .keys = WO_KEYS({WO_PART(wo_first_keys)}, {WO_PART(own_keys)},                         \
                            {WO_PART(wo_variant_keys)}, {WO_PART(wo_last_keys)})                   \
    }

/* In the order of wo_rule_set_names. */
static const wo_rule_set_entry RULE_SETS[] = {
    {&wo_token_rules, TOP("Token battle", wo_token_keys,
                          "A fan's house rules for mass combat in Warcraft d20: each army is up to "
                          "ten tokens, and the heroes fight beside them.")},
    {&wo_war_machine_rules,
     TOP("War Machine", wo_war_machine_keys,
         "D&D's War Machine, classic or Fourth Edition: rated forces, tactics and one roll of "
         "d100.")},
};

const wo_rule_set_entry *wo_rule_set_at(size_t index) {
    return index < WO_COUNT(RULE_SETS) ? &RULE_SETS[index] : NULL;
}

const wo_rule_set_entry *wo_rule_set_of(const wo_node *root) {
    const wo_node *name = wo_node_get(root, "rules");
    int index = name ? wo_word_find(wo_rule_set_names, name->text) : 0;
    return &RULE_SETS[WO_MAX(index, 0)];
}

const char *wo_starter(const char *rule_set, wo_error *error) {
    wo_error_clear(error);
    char name[80] = "";
    const char *slash = strchr(rule_set, '/');
    bool is_small = slash && wo_same_word(slash + 1, "small");
    strncat(name, rule_set,
            WO_MIN(is_small ? (size_t)(slash - rule_set) : SIZE_MAX, sizeof name - 1));
    int index = wo_word_find(wo_rule_set_names, name);
    if (index < 0) {
        wo_refuse(error, WO_NOWHERE, "unknown rules '%s'%s", name,
                  wo_words_hint(wo_rule_set_names, name).text);
        return NULL;
    }
    return is_small ? RULE_SETS[index].rules->small_starter : RULE_SETS[index].rules->starter;
}

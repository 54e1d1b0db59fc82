#include "rules/war_machine/read/columns.h"

#include "rules/war_machine/read/hit_dice.h"
#include "rules/war_machine/read/scenario.h"

enum { HIGHEST_PUBLISHED_LEVEL = 36 };

static const char *const LEVEL_HEADINGS[] = {"level", "lvl", "hit dice", "hd", NULL};
static const char *const TAG_HEADINGS[] = {"tags", "tag", NULL};

static bool is_usual_level(wo_fraction level) {
    return level.denominator == 1 ? level.numerator <= HIGHEST_PUBLISHED_LEVEL
                                  : level.numerator == 1;
}

const wo_columns wo_machine_columns = {
    .rating = {"level", "level", LEVEL_HEADINGS},
    .parse_rating = wo_parse_hit_dice,
    .is_usual_rating = is_usual_level,
    .list = {"tags", "tags", TAG_HEADINGS},
    .list_words = wo_tag_names,
};

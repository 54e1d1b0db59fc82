#include "rules/war_machine/rules/situation.h"

#define WORD_OF(name, word, points, kind, label) word,
#define LABEL_OF(name, word, points, kind, label) label " (" #points ")",
#define POINTS_OF(name, word, points, kind, label) points,

const char *const wo_circumstance_words[] = {WO_CIRCUMSTANCES(WORD_OF) NULL};
const char *const wo_circumstance_labels[] = {WO_CIRCUMSTANCES(LABEL_OF) NULL};
const int wo_circumstance_points[] = {WO_CIRCUMSTANCES(POINTS_OF)};

#include "war_machine/situation.h"

#define WORD_OF(name, word, points, kind) word,
#define POINTS_OF(name, word, points, kind) points,

const char *const wo_circumstance_words[] = {WO_CIRCUMSTANCES(WORD_OF) NULL};
const int wo_circumstance_points[] = {WO_CIRCUMSTANCES(POINTS_OF)};

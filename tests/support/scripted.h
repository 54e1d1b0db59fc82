/* Contests planned for a test to handle directly, and replayed with loaded dice. */
#ifndef WO_TESTS_SCRIPTED_H
#define WO_TESTS_SCRIPTED_H

#include "engine/contest.h"
#include "support/asking.h"

/* Loaded dice, for putting a rule to the test: rolls take these values, in order. */
typedef struct {
    const int *rolls;
    size_t count;
    size_t used; /* goes past `count` if the script was too short; those rolls are 1 */
} wo_dice_script;

#define DICE(...)                                                                                  \
    ((wo_dice_script){(const int[]){__VA_ARGS__},                                                  \
                      sizeof((const int[]){__VA_ARGS__}) / sizeof(int), 0})
#define NO_DICE ((wo_dice_script){0})

/* Lasts until the next call. */
const wo_contest *plan_contest(const char *scenario, const char *const *changes);

/* A referee who rolls these, a value for each die, and leaves lots and decisions to the rules. */
wo_referee loaded_dice(wo_dice_script *dice);

/* The story of a battle or a war fought before this referee. Lasts until the next call. */
const char *play_before(const wo_contest *contest, wo_referee referee);

/* The story of a replay with these dice, which it must use up exactly. Lasts until the next call.
 */
const char *play(const char *scenario, const char *const *changes, wo_dice_script dice);

/* Fights a range of battles into a new tally, on the calling thread. `outcomes` may be NULL. */
wo_tally fight_battles(const wo_contest *contest, wo_kernel kernel, uint64_t first, size_t count,
                       wo_outcome *outcomes);

/* The builds of the vector kernels that this CPU runs, SSE2 included, ending in WO_KERNEL_AUTO. */
const wo_kernel *vector_kernels(void);

/* Every kernel must give the outcomes and the tally that the reference gives for these battles. */
enum { MOST_COMPARED = 2048 };
void assert_kernels_match_reference(const wo_contest *contest, uint64_t first, size_t count);

#endif

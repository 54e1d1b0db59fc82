/* The battle or war of a game as it goes on, through the GM's changes.
 *
 * A change is made by writing the position into the scenario, changing that, and planning it anew.
 * The course keeps what a scenario cannot say: earlier losses, and troops who are to join. */
#ifndef WO_GAME_COURSE_H
#define WO_GAME_COURSE_H

#include "base/base.h"
#include "game/log.h"
#include "game/state_tree.h"
#include "scenario/scenario.h"

/* The scenario as it was planned at some point, and a state of its contest. */
typedef struct wo_leg {
    const wo_node *root;
    wo_planned planned;
    void *state;
    void *copies[2]; /* room to keep the state in */
    struct wo_leg *earlier;
} wo_leg;

typedef struct {
    int64_t lost; /* in earlier legs */
    int64_t joining;
} wo_unit_extra;

/* Starts with the first three filled in. */
typedef struct {
    wo_scenario *scenario;
    wo_arena *arena; /* for trees and positions */
    wo_error *error;

    wo_leg *leg;
    wo_step next;
    uint64_t seed, number; /* of the leg's own dice */
    wo_index extra_of;     /* by army and unit */
    wo_unit_extra *extras;
    size_t extra_count;
    bool anyone_joining;
} wo_course;

bool wo_course_begin(wo_course *course, const wo_node *root, uint64_t seed, uint64_t number,
                     wo_story *story);
void wo_course_free(wo_course *course);

static inline const wo_contest *wo_course_contest(const wo_course *course) {
    return &course->leg->planned.contest;
}

/* How things stand, with each unit's losses in the whole game. */
bool wo_course_sequel(const wo_course *course, wo_position *position);
bool wo_course_position(const wo_course *course, wo_position *position);

/* The scenario that starts from here. NULL after a mistake. */
const wo_node *wo_course_tree(const wo_course *course);

/* Makes the GM's "PATH=VALUE" before a round, and tells of it. */
bool wo_course_change(wo_course *course, const wo_move *move, wo_story *story);

/* After a battle: those who joined during it are added to its survivors. */
bool wo_course_take_in_joiners(wo_course *course);

#endif

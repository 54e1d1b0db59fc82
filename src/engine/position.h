/* Filling in a wo_position, for any rule set. Running out of memory marks the arena as failed. */
#ifndef WO_ENGINE_POSITION_H
#define WO_ENGINE_POSITION_H

#include "engine/stepping.h"
#include "input/input.h"
#include "report/report.h"

static inline bool wo_is_scaled(const wo_roster *roster) {
    return roster->scale.numerator != roster->scale.denominator;
}

/* "armies.NAME" */
const char *wo_army_path(wo_arena *arena, const char *army);

/* Adds the key `key` of the map at `parent`, which is NULL for the top. `value` is not copied. */
void wo_add_state_key(wo_arena *arena, wo_position *position, const char *parent, const char *key,
                      const char *value);

/* Adds a key that gets the value which is then at the PATH `from`. */
void wo_copy_state_key(wo_arena *arena, wo_position *position, const char *path, const char *from);

/* Adds a key for a number, unless it is what the scenario has `written`. 0 removes the key. */
void wo_add_state_number(wo_arena *arena, wo_position *position, const char *parent,
                         const char *key, int64_t value, int64_t written);

/* Takes out an army's `scale`, for counts that have it worked in. */
void wo_remove_scale(wo_arena *arena, wo_position *position, const wo_roster *roster);

/* A name as a key's value. */
const char *wo_spelt_name(wo_arena *arena, const char *name);

/* Makes room for both armies' units, which may be very many. */
void wo_reserve_unit_states(wo_arena *arena, wo_position *position, size_t count);

/* Adds an army's units, in that room. If the position is `recounted`, its `scale` goes. */
void wo_add_unit_states(wo_arena *arena, wo_position *position, int army, const wo_roster *roster,
                        const int64_t *before, const int64_t *after);

/* Adds those who are `*joining` a unit to its `*troops` once a battle is over. No more can leave
 * than are left, so `*joining` is then how many really came. */
void wo_add_latecomers(const wo_roster *roster, size_t unit, int64_t *joining, int64_t *troops,
                       wo_story *story);

/* The `survivors` table. */
void wo_add_survivors(wo_report *report, const wo_position *position);
extern const wo_table_spec wo_survivors_table;

#endif

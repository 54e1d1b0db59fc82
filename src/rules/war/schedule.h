/* The `war` section of a scenario: its battles, the days between them, and reinforcements. */
#ifndef WO_RULES_WAR_SCHEDULE_H
#define WO_RULES_WAR_SCHEDULE_H

#include "base/base.h"
#include "base/limits.h"
#include "input/input.h"

typedef struct {
    size_t unit;
    int64_t count;
    bool recovered; /* wounded who come back, rather than a `reinforcements` key */
} wo_reinforcement;

/* One of a war's battles, before it is fought. */
typedef struct {
    const char *name;
    int days_before;
    wo_reinforcement *reinforcements[WO_ARMIES];
    size_t reinforcement_counts[WO_ARMIES];
} wo_stage;

typedef struct {
    wo_stage *stages;
    int stage_count;     /* 0 if the scenario has no war */
    int wins_needed;     /* 0: every battle is fought */
    int battles_fought;  /* before the first that is listed */
    int wins[WO_ARMIES]; /* in those */
} wo_schedule;

extern const wo_key wo_war_keys[], wo_stage_keys[], wo_reinforcement_keys[];

/* The row for `war`. `army_keys` are those of an army's keys that one battle may replace. */
#define WO_WAR_KEY(army_keys)                                                                      \
    "war", "War", WO_KEY_MAP,                                                                      \
        .optional = true, .group = "War",                                                          \
        .example = "{battles: {First battle: {}, Second battle: {}}}",                             \
        .help = "Several battles in a row, each fought by the survivors of the last.",             \
        .keys = WO_KEYS({WO_BATTLES_KEY(army_keys)}, {WO_PART(wo_war_keys)})

#define WO_BATTLES_KEY(army_keys)                                                                  \
    "battles", "Battles", WO_KEY_NAMED,                                                            \
        .required = true, .limit = WO_MAX_WAR_BATTLES, .defines = WO_NAMES_BATTLE,                 \
        .show = WO_COMMON, .help = "Each battle by name, in the order that they are fought.",      \
        WO_EACH("Battle", WO_KEY_MAP, .example = "{}",                                             \
                .keys = WO_KEYS({WO_PART(wo_stage_keys)}, {WO_STAGE_ARMY_KEY(army_keys)}))

#define WO_STAGE_ARMY_KEY(army_keys)                                                               \
    NULL, "Army", WO_KEY_MAP,                                                                      \
        .refers = WO_NAMES_ARMY, .inherits = true,                                                 \
        .help = "What is different for this army in this battle.",                                 \
        .keys = WO_KEYS({WO_PART(army_keys)}, {WO_PART(wo_reinforcement_keys)})

/* Reads a rule set's keys for one army in one battle. Those that the battle leaves out come from
 * the army itself. Called for army 0 and then army 1, battle by battle. */
typedef void wo_read_stage_fn(wo_fields *army, int stage, void *context);

/* How many battles `war` lists, for making room before it is read. */
size_t wo_count_stages(const wo_fields *top);

/* Reads `war`, if it is there. */
bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      const wo_roster *const rosters[WO_ARMIES], wo_read_stage_fn *read_stage,
                      void *context, wo_schedule *schedule);

/* The unit that a name in a map refers to; refuses one that the roster lacks. `units` starts as
 * {0}, and is filled at the first call. */
size_t wo_find_unit(wo_index *units, const wo_roster *roster, const wo_fields *name);

/* Adds a battle's reinforcements to an army's `troops`, by unit. */
void wo_reinforce(const wo_stage *stage, int army, int64_t *troops);

/* The troops that an army brings to the first battle; NULL if there is no memory. */
int64_t *wo_opening_troops(const wo_schedule *schedule, const wo_roster *roster, int army,
                           wo_arena *arena);

#endif

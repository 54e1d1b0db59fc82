/* The keys of a scenario's `war` section. */
#ifndef WO_WAR_SCHEDULE_H
#define WO_WAR_SCHEDULE_H

#include "input/keys.h"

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

#endif

/* The campaign interface without steps. It goes once no rule set uses it. */
#ifndef WO_WAR_OLD_CAMPAIGN_H
#define WO_WAR_OLD_CAMPAIGN_H

typedef struct {
    int stage;
    wo_war *const *wars;
    int count;
    wo_kernel kernel;
    void *scratch;
    wo_text *story;
} wo_front;

typedef struct {
    void (*begin)(const void *plan, wo_war *war);
    void (*rest)(const void *plan, int stage, wo_war *war, wo_text *story);
    void (*fight)(const void *plan, const wo_front *front);
    void (*count)(const void *plan, const wo_war *war, uint64_t *counts);
    void (*tabulate)(const void *plan, const uint64_t *counts, uint64_t total, wo_report *report);
    void (*introduce)(const void *plan, wo_report *report);
    void (*check)(const void *plan, wo_text *story);
    void (*check_stage)(const void *plan, int stage, wo_text *story);
} wo_campaign_ops;

extern const wo_campaign_rules wo_old_campaign_rules;

#endif

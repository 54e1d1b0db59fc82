#include "output/summary/summary.h"

#include <inttypes.h>

const char *wo_verdict(wo_draft *draft) {
    switch (draft->report->question) {
    case WO_RUN:
        return wo_odds_verdict_of(draft);
    case WO_SWEEP: {
        wo_sweep_grid grid = wo_sweep_grid_of(draft);
        return wo_sweep_verdict(draft, &grid);
    }
    case WO_BALANCE:
        return wo_balance_verdict(draft);
    case WO_SENSITIVITY:
        return wo_sensitivity_verdict(draft);
    default:
        return NULL;
    }
}

const char *wo_interruption(wo_draft *draft) {
    if (!draft->report->interrupted) {
        return NULL;
    }
    const char *finished = wo_battles_text_of(draft);
    if (draft->report->question == WO_SWEEP) {
        const wo_table *table = wo_draft_table(draft, "sweep");
        int64_t points = table ? (int64_t)(wo_table_rows(table) / WO_ODDS_ROWS) : 0;
        finished = WO_PHRASE(draft, "%s point%s", wo_grouped(points).text, wo_plural(points));
    }
    return WO_PHRASE(draft, "Interrupted: this covers only the %s finished.", finished);
}

const char *wo_basis(wo_draft *draft) {
    const wo_report *report = draft->report;
    if (report->options.exact) {
        return "Solved exactly: no dice were rolled, and there is no margin of error.";
    }
    bool several = report->question != WO_RUN;
    return WO_PHRASE(draft, "From %s%s%s with seed %" PRIu64 "; ± is the 95%% margin of error.",
                     several && report->options.precision > 0 ? "up to " : "",
                     wo_battles_text_of(draft), several ? " each" : "", report->options.seed);
}

const char *wo_caveat(wo_draft *draft) {
    if (draft->report->options.exact || !(draft->said_never || draft->said_always)) {
        return NULL;
    }
    if (!draft->said_never) {
        return WO_PHRASE(draft, "\"Always\" means every time in %s.", wo_battles_text_of(draft));
    }
    return WO_PHRASE(draft, "\"Never\" means never in %s%s.", wo_battles_text_of(draft),
                     draft->said_always ? ", and \"always\" every time" : "");
}

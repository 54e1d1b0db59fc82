#include "output/output.h"

#include <inttypes.h>

bool wo_flush(wo_writer *writer, size_t least) {
    if (writer->out.failed || writer->scratch.failed || writer->refused) {
        return false;
    }
    if (writer->sink && writer->out.length >= least) {
        writer->refused =
            !writer->sink(writer->sink_context, writer->out.bytes, writer->out.length);
        writer->out.length = 0;
    }
    return !writer->refused;
}

static const char *battles_text(wo_writer *writer) {
    int64_t battles = (int64_t)writer->report->battles;
    return WO_SCRATCH(writer, "%s %s%s", wo_grouped(battles).text, writer->report->contest,
                      wo_plural(battles));
}

const char *wo_full_title(wo_writer *writer) {
    const wo_report *report = writer->report;
    return report->variant ? WO_SCRATCH(writer, "%s (%s)", report->title, report->variant)
                           : report->title;
}

const char *wo_interruption(wo_writer *writer) {
    if (!writer->report->interrupted) {
        return NULL;
    }
    return WO_SCRATCH(writer, "Interrupted: this covers only the %s finished.",
                      wo_answers(writer->report, "run") ? battles_text(writer) : "points");
}

static const char *caveat(const wo_report *report) {
    if (report->said_never && report->said_always) {
        return " \"Never\" and \"always\" speak only of these.";
    }
    if (report->said_never) {
        return " \"Never\" means in none of these.";
    }
    return report->said_always ? " \"Always\" means in all of these." : "";
}

const char *wo_basis(wo_writer *writer) {
    const wo_report *report = writer->report;
    if (report->basis || wo_is_told(report) || wo_answers(report, "play")) {
        return report->basis;
    }
    if (wo_report_is_exact(report)) {
        return "Solved exactly: no dice were rolled, and there is no margin of error.";
    }
    bool several = !wo_answers(report, "run");
    return WO_SCRATCH(writer, "From %s%s%s with seed %" PRIu64 "; ± is the 95%% margin of error.%s",
                      several && report->battles_vary ? "up to " : "", battles_text(writer),
                      several ? " each" : "", report->options.seed, caveat(report));
}

const char *wo_upset_label(const wo_report *report) {
    return report->clear_underdog ? "An upset" : "The other way";
}

bool wo_is_in_summary(const wo_panel *panel) {
    return panel->showing <= WO_SHOW_IN_SUMMARY && (panel->row_count || panel->heat_map);
}

wo_lines wo_summary_notes(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_lines notes = {0};
    for (const wo_panel *panel = report->panels; panel; panel = panel->next) {
        if (panel->showing <= WO_SHOW_IN_SUMMARY && !wo_is_in_summary(panel) && panel->lead) {
            wo_lines_add(&writer->scratch, &notes, panel->lead);
        }
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        wo_lines_add(&writer->scratch, &notes, report->notes.items[i]);
    }
    return notes;
}

/* Figures as people read them. Each phrase lasts as long as the report, and is never NULL. Chances,
 * shares and margins run from 0 to 1, and NaN gives "". */
#ifndef WO_REPORT_PHRASE_H
#define WO_REPORT_PHRASE_H

#include "report/report.h"

/* Takes printf's arguments. */
#define WO_PHRASE(report, ...) wo_arena_printf(&(report)->arena, __VA_ARGS__)

/* Whether a chance is large enough to show in a table. The solver finds far smaller ones. */
bool wo_is_possible(double chance);

/* "61.3%". It is never rounded to 0% or 100%: those are "<0.1%" and ">99.9%", and 0 and 1
 * themselves are "never" and "always". */
const char *wo_chance_text(wo_report *report, double chance);

/* The same with the decimals that this margin of error deserves: from one to three. */
const char *wo_fine_chance_text(wo_report *report, double chance, double margin);

/* A share of something, such as an army: "24.1%", with "none" and "all" at the ends. */
const char *wo_share_text(wo_report *report, double share);

/* A target or the end of a band, with only the decimals that it has: "60%" or "0.25%". */
const char *wo_percent_text(wo_report *report, double share);

/* "±0.1", in percentage points; "" for no margin. */
const char *wo_margin_text(wo_report *report, double margin);

/* The same with the decimals of a wider margin, so that a column of them lines up. */
const char *wo_fine_margin_text(wo_report *report, double margin, double widest);

/* A change in a chance or a share, in percentage points: "+4.2", "-0.3" or "0.0". */
const char *wo_points_text(wo_report *report, double change);

/* A mean count: "0.4", "12" or "4,478". */
const char *wo_amount_text(wo_report *report, double amount);

/* With up to 6 decimals and no trailing zeros: "60", "0.25" or "12,000". */
const char *wo_number_text(wo_report *report, double number);

/* "1 point" or "12,000 points", for a noun whose plural takes an s. */
const char *wo_count_text(wo_report *report, uint64_t count, const char *noun);

/* "1,000,000 battles" or "1 war": those behind each figure. */
const char *wo_battles_text(wo_report *report);

/* "a", "a and b" or "a, b and c". */
const char *wo_list_text(wo_report *report, const char *const *items, size_t count);

/* Two sentences as one text. Either may be NULL, and so is the result if both are. */
const char *wo_join_sentences(wo_report *report, const char *first, const char *second);

/* What wo_number_text gives, for a caller with no report to add to. */
wo_numeral wo_short_number(double number);

#endif

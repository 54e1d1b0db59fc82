/* Figures as people read them. */
#include <math.h>
#include <string.h>

#include "report/report.h"

/* Half of the last digit that a table gives to an exact chance. */
static const double LEAST_POSSIBLE = 5e-13;

bool wo_is_possible(double chance) {
    return chance > LEAST_POSSIBLE;
}

static double last_digit(int decimals) {
    return decimals > 2 ? 0.001 : decimals > 1 ? 0.01 : 0.1;
}

static int decimals_for(double margin) {
    return margin > 0 ? 1 + (margin < 0.0005) + (margin < 0.00005) : 2;
}

/* For a share strictly between 0 and 1. */
static const char *inner_percent(wo_report *report, double share, int decimals) {
    double step = last_digit(decimals);
    double percent = 100 * share;
    const char *sign = percent < step ? "<" : percent > 100 - step ? ">" : "";
    percent = fmin(fmax(percent, step), 100 - step);
    return WO_PHRASE(report, "%s%s%%", sign, wo_fixed(percent, decimals).text);
}

static const char *chance_text(wo_report *report, double chance, int decimals) {
    if (isnan(chance)) {
        return "";
    }
    if (chance <= 0) {
        report->said_never = true;
        return "never";
    }
    if (chance >= 1) {
        report->said_always = true;
        return "always";
    }
    return inner_percent(report, chance, decimals);
}

const char *wo_chance_text(wo_report *report, double chance) {
    return chance_text(report, chance, 1);
}

const char *wo_fine_chance_text(wo_report *report, double chance, double margin) {
    return chance_text(report, chance, decimals_for(margin));
}

const char *wo_share_text(wo_report *report, double share) {
    if (isnan(share)) {
        return "";
    }
    if (share <= 0) {
        return "none";
    }
    return wo_is_possible(1 - share) ? inner_percent(report, share, 1) : "all";
}

const char *wo_percent_text(wo_report *report, double share) {
    return isnan(share) ? "" : WO_PHRASE(report, "%s%%", wo_short_number(100 * share).text);
}

const char *wo_fine_margin_text(wo_report *report, double margin, double widest) {
    if (!(margin > 0)) {
        return "";
    }
    int decimals = decimals_for(widest);
    double points = fmax(100 * margin, last_digit(decimals));
    return WO_PHRASE(report, "±%s", wo_fixed(points, decimals).text);
}

const char *wo_margin_text(wo_report *report, double margin) {
    return wo_fine_margin_text(report, margin, margin);
}

const char *wo_points_text(wo_report *report, double change) {
    if (isnan(change)) {
        return "";
    }
    double points = 100 * change;
    return WO_PHRASE(report, "%s%s", points >= 0.05 ? "+" : "", wo_fixed(points, 1).text);
}

const char *wo_amount_text(wo_report *report, double amount) {
    if (isnan(amount)) {
        return "";
    }
    if (amount > 0 && amount < 0.05) {
        return "<0.1";
    }
    bool small = fabs(amount) < 9.95 && amount != floor(amount);
    return wo_report_keep(report, (small ? wo_fixed(amount, 1) : wo_grouped(llround(amount))).text);
}

wo_numeral wo_short_number(double number) {
    wo_numeral numeral = wo_fixed(number, 6);
    char *last = strchr(numeral.text, '\0') - 1;
    while (*last == '0') {
        *last-- = '\0';
    }
    return *last == '.' ? wo_grouped(llround(number)) : numeral;
}

const char *wo_number_text(wo_report *report, double number) {
    return isnan(number) ? "" : wo_report_keep(report, wo_short_number(number).text);
}

const char *wo_count_text(wo_report *report, uint64_t count, const char *noun) {
    int64_t number = (int64_t)count;
    return WO_PHRASE(report, "%s %s%s", wo_grouped(number).text, noun, wo_plural(number));
}

const char *wo_battles_text(wo_report *report) {
    return wo_count_text(report, report->battles, report->contest);
}

const char *wo_list_text(wo_report *report, const char *const *items, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        const char *before = i + 1 < count ? ", " : " and ";
        text = WO_PHRASE(report, "%s%s%s", text, i ? before : "", items[i]);
    }
    return text;
}

const char *wo_join_sentences(wo_report *report, const char *first, const char *second) {
    if (!first || !second) {
        return first ? first : second;
    }
    return WO_PHRASE(report, "%s %s", first, second);
}

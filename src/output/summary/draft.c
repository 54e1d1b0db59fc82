#include "output/summary/draft.h"

#include <math.h>
#include <string.h>

#include "input/number.h"

/* Half of the last digit that a table gives to an exact chance. */
static const double EXACT_DUST = 5e-13;

const wo_table *wo_draft_table(const wo_draft *draft, const char *name) {
    const wo_table *table = wo_report_table(draft->report, name, NULL);
    return table && wo_table_rows(table) ? table : NULL;
}

const char *wo_caption(wo_draft *draft, const wo_table *table) {
    const char *caption = table->caption;
    bool small = caption[0] >= 'a' && caption[0] <= 'z';
    return small ? WO_PHRASE(draft, "%c%s", caption[0] - 'a' + 'A', caption + 1) : caption;
}

const char *wo_next_line(wo_draft *draft, const char **text) {
    const char *start = *text;
    size_t length = strcspn(start, "\n");
    *text += length + (start[length] != '\0');
    return wo_arena_copy(&draft->scratch, start, length);
}

const char *wo_cell_text(const wo_table *table, size_t row, const char *heading) {
    const char *text = wo_table_text(table, row, heading);
    return text ? text : "";
}

bool wo_cell_is(const wo_table *table, size_t row, const char *heading, const char *text) {
    return !strcmp(wo_cell_text(table, row, heading), text);
}

bool wo_row_is_of(const wo_draft *draft, const wo_table *table, size_t row, int army) {
    return wo_cell_is(table, row, "army", draft->report->armies[army]);
}

double wo_value_number_of(const char *value) {
    wo_fraction fraction;
    return wo_parse_fraction(value, &fraction) ? (double)NAN : wo_fraction_value(fraction);
}

bool wo_is_possible_of(const wo_draft *draft, double chance) {
    return chance > (draft->report->options.exact ? EXACT_DUST : 0);
}

/* The value of the last digit. */
static double last_digit(int decimals) {
    double step = 1;
    for (int i = 0; i < decimals; i++) {
        step /= 10;
    }
    return step;
}

/* For a percentage strictly between 0 and 100. */
static const char *percent_text(wo_draft *draft, double percent, int decimals) {
    double step = last_digit(decimals);
    if (percent < step) {
        return WO_PHRASE(draft, "<%s%%", wo_fixed(step, decimals).text);
    }
    if (percent > 100 - step) {
        return WO_PHRASE(draft, ">%s%%", wo_fixed(100 - step, decimals).text);
    }
    return WO_PHRASE(draft, "%s%%", wo_fixed(percent, decimals).text);
}

const char *wo_chance_text_of(wo_draft *draft, double chance, int decimals) {
    if (isnan(chance)) {
        return "";
    }
    if (chance <= 0) {
        draft->said_never = true;
        return "never";
    }
    if (!wo_is_possible_of(draft, 1 - chance)) {
        draft->said_always = true;
        return "always";
    }
    return percent_text(draft, 100 * chance, decimals);
}

const char *wo_share_text_of(wo_draft *draft, double percent) {
    if (isnan(percent)) {
        return "";
    }
    if (percent <= 0) {
        return "none";
    }
    return percent >= 100 - 100 * EXACT_DUST ? "all" : percent_text(draft, percent, 1);
}

int wo_decimals_for(double margin) {
    if (margin <= 0) {
        return 2;
    }
    return 1 + (margin < 0.0005) + (margin < 0.00005);
}

const char *wo_margin_text_of(wo_draft *draft, double margin, int decimals) {
    if (!(margin > 0)) {
        return "";
    }
    double least = last_digit(decimals);
    return WO_PHRASE(draft, "±%s", wo_fixed(fmax(100 * margin, least), decimals).text);
}

double wo_row_margin(const wo_table *table, size_t row, const char *heading) {
    double middle = wo_table_number(table, row, heading);
    return fmax(wo_table_number(table, row, "ci_high") - middle,
                middle - wo_table_number(table, row, "ci_low"));
}

const char *wo_amount_text_of(wo_draft *draft, double amount) {
    if (isnan(amount)) {
        return "";
    }
    if (amount > 0 && amount < 0.05) {
        return "<0.1";
    }
    bool small = amount < 9.95 && amount != floor(amount);
    return WO_PHRASE(draft, "%s", (small ? wo_fixed(amount, 1) : wo_grouped(llround(amount))).text);
}

const char *wo_number_text_of(wo_draft *draft, double number) {
    wo_numeral numeral = wo_fixed(number, 6);
    int length = (int)strlen(numeral.text);
    while (numeral.text[length - 1] == '0') {
        length--;
    }
    if (numeral.text[length - 1] == '.') {
        return WO_PHRASE(draft, "%s", wo_grouped(llround(number)).text);
    }
    return WO_PHRASE(draft, "%.*s", length, numeral.text);
}

const char *wo_battles_text_of(wo_draft *draft) {
    int64_t battles = (int64_t)draft->report->battles;
    return WO_PHRASE(draft, "%s %s%s", wo_grouped(battles).text, draft->report->contest,
                     wo_plural(battles));
}

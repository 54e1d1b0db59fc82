#include "questions/vary.h"

#include <string.h>

#include "base/base.h"

static const char FORMS[] = "write low:high, low:high:step or a,b,c";

bool wo_vary_set_step(wo_vary *vary, wo_fraction step, wo_error *error) {
    const wo_i128 most = INT64_MAX / 2;
    wo_u128 under = wo_lcm((uint64_t)vary->low.denominator, (uint64_t)vary->high.denominator);
    under = under < (wo_u128)most ? wo_lcm((uint64_t)under, (uint64_t)step.denominator) : under;
    int64_t common = under < (wo_u128)most ? (int64_t)under : 0;
    wo_i128 first = (wo_i128)vary->low.numerator * (common / vary->low.denominator);
    wo_i128 last = (wo_i128)vary->high.numerator * (common / vary->high.denominator);
    wo_i128 stride = (wo_i128)step.numerator * (common / step.denominator);
    if (!common || first < -most || last > most || stride > most) {
        return wo_refuse(error, vary->place,
                         "these numbers are too large, or have too many digits");
    }
    vary->first = (int64_t)first;
    vary->step = (int64_t)stride;
    vary->denominator = common;
    vary->count = (uint64_t)((last - first) / stride) + 1;
    return true;
}

static wo_fraction usual_step(const wo_vary *vary) {
    wo_u128 under = wo_lcm((uint64_t)vary->low.denominator, (uint64_t)vary->high.denominator);
    for (int64_t unit = 1; unit <= 1000000000; unit *= 10) {
        if ((wo_u128)unit % under == 0) {
            return (wo_fraction){1, unit};
        }
    }
    return (wo_fraction){1, (int64_t)WO_MIN(under, INT64_MAX)};
}

static bool parse_range(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    wo_fraction numbers[3];
    size_t count = 0;
    for (bool more = true; more; count++) {
        size_t length = strcspn(text, ":");
        const char *part = wo_arena_copy(arena, text, length);
        if (arena->failed) {
            return wo_fail_memory(error);
        }
        const char *cause =
            count < 3 ? wo_parse_fraction(part, &numbers[count]) : "is one too many";
        if (cause) {
            return wo_refuse(error, vary->place, "'%.80s' %s; %s", part, cause, FORMS);
        }
        more = text[length] == ':';
        text += length + more;
    }
    vary->low = numbers[0];
    vary->high = numbers[count > 1];
    vary->has_step = count == 3;
    if (wo_fraction_compare(vary->low, vary->high) > 0 ||
        (vary->has_step && numbers[2].numerator <= 0)) {
        return wo_refuse(error, vary->place, "a range goes from low to high, in steps above 0");
    }
    return wo_vary_set_step(vary, vary->has_step ? numbers[2] : usual_step(vary), error);
}

/* The length of the first item: up to a comma that is not in brackets or double quotes. */
static size_t item_length(const char *text) {
    int depth = 0;
    bool quoted = false;
    size_t length = 0;
    for (; text[length] && (text[length] != ',' || depth > 0 || quoted); length++) {
        quoted ^= text[length] == '"';
        depth += quoted ? 0 : !!strchr("[{", text[length]) - !!strchr("]}", text[length]);
    }
    return length;
}

static bool has_digits(const char *text, size_t least, size_t most) {
    size_t digits = strspn(text, WO_DIGITS);
    return !text[digits] && digits >= least && digits <= most;
}

/* Numbers with thousands commas come apart in a list. A part such as 000 gives that away, and so
 * does the same leading part twice running, as in 1,200,1,500. */
static bool has_split_numbers(const wo_vary *vary) {
    const char **items = vary->items;
    for (size_t i = 1; i < vary->count; i++) {
        bool repeats = i >= 3 && has_digits(items[i - 1], 1, 2) &&
                       !strcmp(items[i - 1], items[i - 3]) && has_digits(items[i - 2], 3, 3);
        if (has_digits(items[i], 3, 3) && (items[i][0] == '0' || repeats)) {
            return true;
        }
    }
    return false;
}

/* 100-1000 or 100..1000 */
static bool is_other_range(const char *text) {
    const char *after = text + strspn(text, WO_DIGITS);
    return after > text && (*after == '-' || !strncmp(after, "..", 2));
}

static bool parse_list(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    for (bool more = true; more;) {
        size_t length = item_length(text);
        const wo_node *item = wo_node_text(arena, text, length, WO_NOWHERE);
        const char **items = wo_arena_grow(arena, vary->items, (size_t)vary->count, sizeof *items);
        if (!item || !items) {
            return wo_fail_memory(error);
        }
        if (!*item->text) {
            return wo_refuse(error, vary->place, "a value is missing; %s", FORMS);
        }
        items[vary->count++] = item->text;
        vary->items = items;
        more = text[length] == ',';
        text += length + more;
    }
    if (vary->count == 1 && is_other_range(vary->items[0])) {
        return wo_refuse(error, vary->place, "%s", FORMS);
    }
    return !has_split_numbers(vary) ||
           wo_refuse(error, vary->place,
                     "commas separate the values here, so write thousands without them");
}

bool wo_vary_parse(wo_arena *arena, const char *text, wo_vary *vary, wo_error *error) {
    wo_change change;
    if (!wo_change_parse(arena, "vary", text, &change, error)) {
        return false;
    }
    *vary = (wo_vary){.path = change.path, .place = {.file = change.origin}};
    bool is_range = strchr(change.value, ':') && !strpbrk(change.value, "{[\"");
    return (is_range ? parse_range : parse_list)(arena, change.value, vary, error);
}

const char *wo_vary_value(const wo_vary *vary, uint64_t index, wo_numeral *room) {
    if (vary->items) {
        return vary->items[index];
    }
    wo_fraction value = wo_whole(0);
    wo_fraction_make(vary->first + (wo_i128)index * vary->step, vary->denominator, &value);
    *room = wo_fraction_text(value);
    return room->text;
}

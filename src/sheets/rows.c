/* What each row of a roster is. */
#include <string.h>

#include "sheets/sheets.h"

enum { MOST_SPELLING_CHECKS = 50, MOST_HIDDEN_NAMED = 6 };

typedef struct {
    wo_roster_sheet *roster;
    wo_totals totals;
    wo_index counted;     /* the names that have a count */
    bool has_sections;    /* it starts with a section heading, and has another */
    bool picks[WO_ROLES]; /* this column names an army or a force of the scenario */
    bool mixes[WO_ROLES]; /* and not ours alone */
    const wo_roster_row *groups[WO_ROLES][2];       /* two rows that differ in this column */
    const wo_roster_row *hidden[MOST_HIDDEN_NAMED]; /* the first that may be units of ours */
    size_t hidden_count;
    int first_line, last_line; /* that have a count */
    int spelling_checks;
} classifier;

static void remark(wo_roster_row *row, bool is_noted, const char *text) {
    row->remark = text;
    row->is_noted = is_noted;
}

WO_PRINTF(4, 5)
static bool refuse(const classifier *c, const wo_roster_row *row, wo_role role, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    wo_refuse_v(c->roster->error, wo_row_place(c->roster, row, role), format, arguments);
    va_end(arguments);
    return false;
}

/* ---- Comments ---- */

/* "#1 Company" and "#Waaagh!" are names. */
static bool is_comment(const char *text) {
    return *text == '#' && !strspn(text + 1, WO_DIGITS) && !wo_is_error_cell(text) &&
           (text[1] == ' ' || text[strlen(text) - 1] != '!');
}

static bool is_commented_out(const wo_roster_row *row) {
    return is_comment(row->first) || is_comment(row->cells[WO_ROLE_NAME]->text);
}

/* ---- Whose rows are they? ---- */

static const wo_owner *find_owner(const wo_roster_source *source, const char *name) {
    wo_excerpt narrow = {""};
    if (strlen(name) < sizeof narrow.text) {
        memcpy(narrow.text, name, strlen(name));
        wo_make_narrow(narrow.text);
    }
    const wo_owner *found = NULL;
    for (size_t i = 0; *name && i < source->owner_count; i++) {
        const char *own = source->owners[i].name;
        if ((wo_same_word(own, name) || wo_same_word(own, narrow.text)) &&
            (!found || source->owners[i].is_ours)) {
            found = &source->owners[i];
        }
    }
    return found;
}

/* Then both the force and its army are ours. */
static bool is_for_a_force(const wo_roster_source *source) {
    int ours = 0;
    for (size_t i = 0; i < source->owner_count; i++) {
        ours += source->owners[i].is_ours;
    }
    return ours > 1;
}

static bool is_part_of_a_line(const char *name) {
    static const char *const PARTS[] = {
        "left",       "right",       "centre",   "center",  "middle",    "front",
        "rear",       "van",         "flank",    "reserve", "left wing", "right wing",
        "left flank", "right flank", "vanguard", "back",    "rearguard", NULL};
    return wo_word_find(PARTS, name) >= 0;
}

static void survey_owners(classifier *c, wo_role role) {
    const wo_roster_sheet *r = c->roster;
    const wo_roster_row **groups = c->groups[role];
    for (size_t i = 0; i < r->row_count; i++) {
        const wo_roster_row *row = r->rows[i];
        const char *name = row->cells[role]->text;
        if (!*name || row->count < 0 || is_commented_out(row)) {
            continue;
        }
        const wo_owner *owner = find_owner(r->source, name);
        c->picks[role] |= owner != NULL;
        c->mixes[role] |= !owner || !owner->is_ours;
        if (!groups[1] && *row->cells[WO_ROLE_NAME]->text && !is_part_of_a_line(name) &&
            !wo_is_error_cell(name) &&
            (!groups[0] || !wo_same_word(name, groups[0]->cells[role]->text))) {
            groups[groups[0] != NULL] = row;
        }
    }
}

/* A column of sides that the scenario does not know may be both armies under other names, whose
 * troops must not all go to one. */
static bool check_groups(const classifier *c) {
    const wo_roster_sheet *r = c->roster;
    bool is_picked = c->picks[WO_ROLE_ARMY] || c->picks[WO_ROLE_SIDE] || c->picks[WO_ROLE_FORCE];
    for (wo_role role = WO_ROLE_ARMY; role <= WO_ROLE_SIDE; role++) {
        const wo_roster_row *const *groups = c->groups[role];
        if (groups[1] && !is_picked && r->source->owner_count > 0) {
            return refuse(c, groups[1], role,
                          "'%s' divides the rows between '%.80s' and '%.80s', and the scenario has "
                          "no army of either name; give the armies these names or, if all the rows "
                          "belong to %.80s, give that column another heading",
                          r->sheet.titles[r->sheet.headings.columns[role] - 1].text,
                          groups[0]->cells[role]->text, groups[1]->cells[role]->text,
                          wo_roster_owner(r->source));
        }
    }
    return true;
}

static bool check_spelling_of_owner(const classifier *c, const wo_roster_row *row, wo_role role) {
    const wo_roster_source *source = c->roster->source;
    wo_nearest nearest = {.typed = row->cells[role]->text};
    for (size_t i = 0; i < source->owner_count; i++) {
        wo_nearest_offer(&nearest, source->owners[i].name);
    }
    return !nearest.word || refuse(c, row, role, "the scenario has no army called '%.80s'%s",
                                   nearest.typed, wo_nearest_hint(&nearest).text);
}

static bool pass_over_if_foreign(classifier *c, wo_roster_row *row) {
    for (wo_role role = WO_ROLE_ARMY; role < WO_ROLES; role++) {
        const char *name = row->cells[role]->text;
        const wo_owner *owner = find_owner(c->roster->source, name);
        if (!c->picks[role] || !*name || wo_is_error_cell(name) || (owner && owner->is_ours)) {
            continue;
        }
        if (owner ? !owner->shares_file : check_spelling_of_owner(c, row, role)) {
            remark(
                row, row->has_digit,
                wo_arena_printf(&c->roster->scratch, "not counted, as it belongs to %.80s", name));
        }
        return true;
    }
    return false;
}

/* ---- Rows without a count ---- */

/* "Ogres;20;3" in a file of commas is one cell. */
static bool has_other_separator(const char *text) {
    static const char SEPARATORS[] = ",;\t|";
    while ((text = strpbrk(text, SEPARATORS)) != NULL) {
        bool in_number =
            *text == ',' && strspn(text + 1, WO_DIGITS) == 3 && !strpbrk(text + 1, SEPARATORS);
        if (strspn(++text, WO_DIGITS) && !in_number) {
            return true;
        }
    }
    return false;
}

/* "x20", "20x" or "x 20", with a letter or a multiplication sign. */
static bool is_multiplier(const char *word, bool by_number) {
    size_t digits = strspn(word, WO_DIGITS);
    const char *sign = word + digits;
    size_t length = *sign == 'x' || *sign == 'X' ? 1 : strncmp(sign, "×", 2) ? 0 : 2;
    size_t more = strspn(sign + length, WO_DIGITS);
    return length && strchr(" )", sign[length + more]) &&
           (digits || more ? !digits != !more : by_number);
}

/* "Ogres x20" and "Ogres 20 3" are units. "Wave 2" and "Paid 1 200 gold a day" are not. */
static bool has_count_in_name(const char *text, size_t columns) {
    size_t cells = 1;
    bool two_numbers = false;
    for (bool after_number = false; *(text += strspn(text, " ("));) {
        size_t length = strcspn(text, " ");
        const char *next = text + length + strspn(text + length, " ");
        if (is_multiplier(text, after_number || strspn(next, WO_DIGITS))) {
            return true;
        }
        bool number = strspn(text, "0123456789./,½¼") == length && wo_is_number(text);
        cells += number || two_numbers;
        two_numbers |= number && after_number;
        after_number = number;
        text += length;
    }
    return two_numbers && cells <= columns;
}

/* The name without any figures before or after it, as in "20 Ogres" and "Ogres (20)". */
static const char *without_figures(classifier *c, const char *name) {
    static const char FIGURES[] = "0123456789 ,.:=()[]-";
    name += strspn(name, FIGURES);
    size_t length = strlen(name);
    while (length > 0 && strchr(FIGURES, name[length - 1])) {
        length--;
    }
    return wo_arena_copy(&c->roster->scratch, name, length);
}

/* A monster whose name this is, or else seems a misspelling of, if the roster lacks it. */
static const char *monster_meant(classifier *c, const char *name) {
    const wo_bestiary *bestiary = &c->roster->source->bestiary;
    const char *listed = wo_bestiary_spelling(bestiary, name);
    if (listed || !bestiary->count || !*name) {
        return listed;
    }
    const char *near =
        c->spelling_checks++ < MOST_SPELLING_CHECKS ? wo_bestiary_near(bestiary, name) : NULL;
    return near && wo_index_find_name(&c->counted, near) == WO_NOT_FOUND ? near : NULL;
}

/* Where there are no sections, "Ogres (20)" is no heading. "Wave 2" is, and "Updated 2024" may be
 * a note at the bottom. */
static bool figure_is_count(const classifier *c, const wo_roster_row *row, const char *plain) {
    static const char *const NUMBERED[] = {
        "",     "wave", "round",    "turn",    "day",  "phase", "battle", "group",
        "line", "rank", "division", "section", "page", "level", "cr",     NULL};
    const wo_sheet_cell *name = row->cells[WO_ROLE_NAME];
    const char *digits = strpbrk(name->text, WO_DIGITS);
    if (c->has_sections || !digits || strpbrk(plain, WO_DIGITS) ||
        wo_word_find(NUMBERED, plain) >= 0) {
        return false;
    }
    size_t length = strspn(digits, WO_DIGITS);
    bool is_year = length == 4 && (!strncmp(digits, "19", 2) || !strncmp(digits, "20", 2));
    bool stands_alone = strchr(" ,.)]", digits[length]) != NULL; /* unlike "2nd" */
    return stands_alone &&
           ((name->line > c->first_line && name->line < c->last_line) || (length > 1 && !is_year));
}

/* A name alone is a section heading or a note, unless it shows itself to be a unit. */
static void classify_name_alone(classifier *c, wo_roster_row *row, const char *name,
                                const char *plain) {
    const char *monster = monster_meant(c, plain);
    const wo_owner *owner = find_owner(c->roster->source, plain);
    if (monster && (wo_same_word(monster, plain) || row->has_digit || !c->has_sections)) {
        refuse(c, row, WO_ROLE_NAME,
               "'%.80s' has no count, and '%.80s' is in the bestiary; put its count in that "
               "column, or start the row with '#' if it is a heading",
               name, monster);
    } else if (owner && !owner->is_ours) {
        remark(row, true,
               "only a heading, so the rows under it are counted; to share a file, armies need an "
               "'army' column");
    } else {
        remark(row, row->has_digit || monster || (*plain && !c->has_sections),
               "not counted, as it has no count");
    }
}

static bool is_ruled_line(const char *text) {
    return !text[strspn(text, "-=_:")];
}

static bool lacks_count(const wo_roster_row *row) {
    const char *name = row->cells[WO_ROLE_NAME]->text;
    const char *count = row->cells[WO_ROLE_COUNT]->text;
    if (!*name) {
        return !wo_is_number(count) || row->count == 0;
    }
    return (!*count && row->numbers == 0) || (is_ruled_line(name) && is_ruled_line(count));
}

static void classify_uncounted(classifier *c, wo_roster_row *row) {
    const char *name = row->cells[WO_ROLE_NAME]->text;
    bool is_shifted = !*name && row->numbers > 1 && !wo_is_number(row->first);
    name = *name ? name : row->first;
    const char *plain = without_figures(c, name);
    if (is_shifted || (row->is_lone && has_other_separator(name)) ||
        figure_is_count(c, row, plain) ||
        has_count_in_name(name, c->roster->sheet.headings.width)) {
        refuse(c, row, WO_ROLE_NAME,
               "'%s' is not divided into cells as the headings are; put its name and its count in "
               "their columns, or start the row with '#' if it is a note",
               row->written);
    } else {
        classify_name_alone(c, row, name, plain);
    }
}

/* ---- What only a workbook has: hidden rows and merged cells ---- */

/* A hidden row may have been put aside or only tidied away, so the scenario has to say which. */
static bool pass_over_if_hidden(classifier *c, wo_roster_row *row) {
    const wo_roster_source *source = c->roster->source;
    if (source->hidden_rows == WO_HIDDEN_COUNTED ||
        !wo_row_is_hidden(&source->text, wo_row_line(row))) {
        return false;
    }
    bool may_be_unit = *row->cells[WO_ROLE_COUNT]->text && row->count != 0;
    if (may_be_unit && c->hidden_count++ < MOST_HIDDEN_NAMED) {
        c->hidden[c->hidden_count - 1] = row;
    }
    remark(row, may_be_unit, "not counted, as it is hidden");
    return true;
}

static bool check_hidden(const classifier *c) {
    wo_roster_sheet *r = c->roster;
    if (c->hidden_count == 0 || r->source->hidden_rows != WO_HIDDEN_REFUSED || !wo_ok(r->error)) {
        return wo_ok(r->error);
    }
    wo_text rows = {0};
    for (size_t i = 0; i < WO_MIN(c->hidden_count, MOST_HIDDEN_NAMED); i++) {
        const char *before = i == 0 ? "" : i + 1 < c->hidden_count ? ", " : " and ";
        wo_text_printf(&rows, "%srow %d (%s)", before, wo_row_line(c->hidden[i]),
                       wo_excerpt_of(c->hidden[i]->cells[WO_ROLE_NAME]->text, SIZE_MAX).text);
    }
    if (c->hidden_count > MOST_HIDDEN_NAMED) {
        wo_text_printf(&rows, " and %zu more", c->hidden_count - MOST_HIDDEN_NAMED);
    }
    refuse(c, c->hidden[0], WO_ROLE_NAME,
           "%.600s %s hidden or filtered out, and may or may not be meant to fight",
           wo_arena_take(&r->scratch, &rows), c->hidden_count == 1 ? "is" : "are");
    r->error->remedy = WO_REMEDY_HIDDEN_ROWS;
    return false;
}

bool wo_row_is_merged(const wo_roster_sheet *roster, const wo_roster_row *row, wo_role role) {
    return wo_cell_is_merged(&roster->source->text, wo_row_line(row),
                             roster->sheet.headings.columns[role]);
}

/* With its name and its count both merged, a row is only the lower part of a tall one. */
static bool continues_row_above(const wo_roster_sheet *roster, const wo_roster_row *row) {
    return wo_row_is_merged(roster, row, WO_ROLE_NAME) &&
           wo_row_is_merged(roster, row, WO_ROLE_COUNT);
}

bool wo_row_is_left_out(const wo_roster_sheet *roster, const wo_roster_row *row) {
    return row->position == WO_BELOW_HEADINGS &&
           (continues_row_above(roster, row) ||
            (roster->source->hidden_rows == WO_HIDDEN_SKIPPED &&
             wo_row_is_hidden(&roster->source->text, wo_row_line(row))));
}

static bool pass_over_if_continued(const classifier *c, wo_roster_row *row) {
    const wo_roster_sheet *r = c->roster;
    if (!continues_row_above(r, row)) {
        return false;
    }
    for (wo_role role = WO_ROLE_RATING; role < WO_ROLE_ARMY; role++) {
        if (*row->cells[role]->text && !wo_row_is_merged(r, row, role)) {
            refuse(c, row, role,
                   "the name and the count of '%.80s' are merged over several rows, and row %d has "
                   "its own %s; give the unit one row, or each row its own count",
                   row->cells[WO_ROLE_NAME]->text, wo_row_line(row),
                   wo_headings_wanted(&r->sheet.headings, role)->noun);
        }
    }
    remark(row, false, "part of the row above, with which it is merged");
    return true;
}

/* ---- Units ---- */

static bool check_values(const classifier *c, const wo_roster_row *row) {
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        if (role < WO_ROLE_ARMY || c->picks[role]) {
            wo_sheet_check_value(&c->roster->sheet, role, row->cells[role], c->roster->error);
        }
    }
    return wo_ok(c->roster->error);
}

static bool check_quotes(const classifier *c, const wo_roster_row *row) {
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        const wo_sheet_cell *cell = row->cells[role];
        if (cell->stray_quote && !strchr(cell->text + 1, '"') &&
            (role < WO_ROLE_ARMY || c->picks[role])) {
            return refuse(c, row, role,
                          "this quote is never closed; add the closing \", or if it is a ditto "
                          "mark, write what it stands for");
        }
    }
    return true;
}

static bool check_unit(const classifier *c, const wo_roster_row *row) {
    const wo_sheet *sheet = &c->roster->sheet;
    const char *name = row->cells[WO_ROLE_NAME]->text;
    if (!*name) {
        refuse(c, row, WO_ROLE_NAME,
               "this row has a count of %.40s but no name; name the unit, or call the row 'Total'",
               row->cells[WO_ROLE_COUNT]->text);
    } else if (!*row->cells[WO_ROLE_COUNT]->text) {
        refuse(c, row, WO_ROLE_COUNT, "'%.80s' has no count; write 0 if it has no troops", name);
    }
    for (wo_role role = WO_ROLE_ARMY; role < WO_ROLES; role++) {
        if (c->picks[role] && c->mixes[role] && !*row->cells[role]->text) {
            refuse(c, row, role, "this row does not say whose troops '%.80s' are; fill in its '%s'",
                   name, sheet->titles[sheet->headings.columns[role] - 1].text);
        }
    }
    for (wo_role role = WO_ROLE_COUNT; role <= WO_ROLE_RATING; role++) {
        wo_sheet_check_number(sheet, role, row->cells[role], c->roster->error);
    }
    return wo_ok(c->roster->error);
}

/* A sheet that was sorted with its headings has units above them. */
static void classify_title(classifier *c, wo_roster_row *row) {
    const wo_roster_source *source = c->roster->source;
    const char *name = row->cells[WO_ROLE_NAME]->text;
    const char *rating = row->cells[WO_ROLE_RATING]->text;
    wo_fraction number;
    bool rated = *rating ? !source->wanted->parse_rating(rating, &number) &&
                               source->wanted->is_usual_rating(number)
                         : wo_bestiary_spelling(&source->bestiary, name) != NULL;
    if (rated && *name && !is_commented_out(row) &&
        wo_count_in(row->cells[WO_ROLE_COUNT]->text) > 0) {
        refuse(c, row, WO_ROLE_NAME,
               "'%.80s' seems to be a unit, but is above the headings on line %d; move it below "
               "them, or start the row with '#' if it is a title",
               name, c->roster->sheet.titles[0].line);
    }
    remark(row, row->has_digit, "not counted, as it is above the headings");
}

static wo_row_kind classify_below_headings(classifier *c, wo_roster_row *row) {
    wo_total_verdict total = wo_totals_judge(&c->totals, row);
    if (total == WO_TOTAL) {
        remark(row, row->has_digit, "not counted, as it is a total or an average");
        return WO_ROW_TOTAL;
    }
    if (!check_quotes(c, row) || pass_over_if_foreign(c, row) || pass_over_if_hidden(c, row) ||
        !check_values(c, row)) {
        return WO_ROW_FOREIGN;
    }
    if (lacks_count(row)) {
        classify_uncounted(c, row);
        return WO_ROW_OTHER;
    }
    if (total == WO_DOUBTFUL_TOTAL) {
        refuse(c, row, WO_ROLE_NAME,
               "'%.80s' could be a unit, or a total or an average of the rows above; call it "
               "'Total', or move it up if it is a unit",
               row->cells[WO_ROLE_NAME]->text);
    } else if (check_unit(c, row) && total == WO_NAMED_LIKE_TOTAL) {
        remark(row, true, "counted as a unit; call it 'Total' if it is one");
    } else if (wo_row_is_merged(c->roster, row, WO_ROLE_COUNT)) {
        remark(row, true, "given the whole count of the merged cell that it shares");
    }
    return WO_ROW_UNIT;
}

static wo_row_kind classify_row(classifier *c, wo_roster_row *row) {
    if (row->position == WO_ABOVE_HEADINGS) {
        classify_title(c, row);
    } else if (row->position == WO_HEADINGS) {
        remark(row, false, "not counted, as it repeats the headings");
    } else if (is_commented_out(row)) {
        remark(row, row->has_digit, "not counted, as it is behind '#'");
    } else if (!pass_over_if_continued(c, row)) {
        return classify_below_headings(c, row);
    }
    return WO_ROW_OTHER;
}

static void survey_names(classifier *c) {
    const wo_roster_sheet *r = c->roster;
    size_t headings = 0;
    bool starts_with_heading = false;
    for (size_t i = 0; i < r->row_count; i++) {
        const wo_roster_row *row = r->rows[i];
        if (row->count >= 0) {
            c->last_line = wo_row_line(row);
            c->first_line = c->first_line ? c->first_line : c->last_line;
        }
        if (row->count >= 0 && r->source->bestiary.count) {
            wo_index_add_name(&c->counted, row->cells[WO_ROLE_NAME]->text, i);
        } else if (row->count < 0 && row->position == WO_BELOW_HEADINGS && !is_commented_out(row)) {
            starts_with_heading |= !c->first_line;
            headings++;
        }
    }
    c->has_sections = starts_with_heading && headings > 1;
}

bool wo_classify_rows(wo_roster_sheet *roster) {
    classifier c = {.roster = roster,
                    .totals = wo_totals_start(roster, &roster->scratch),
                    .counted.arena = &roster->scratch};
    survey_names(&c);
    for (wo_role role = WO_ROLE_ARMY; role < WO_ROLES; role++) {
        survey_owners(&c, role);
    }
    if ((c.picks[WO_ROLE_ARMY] || c.picks[WO_ROLE_SIDE]) && !is_for_a_force(roster->source)) {
        c.picks[WO_ROLE_FORCE] = false; /* it divides only the foe */
    }
    if (roster->scratch.failed) {
        wo_blame_memory(roster->error);
    }
    check_groups(&c);
    for (size_t i = 0; i < roster->row_count && wo_ok(roster->error); i++) {
        roster->rows[i]->kind = classify_row(&c, roster->rows[i]);
    }
    return check_hidden(&c);
}

/* A War Machine battle on paper: the forces, the book's tables, and room for the casualties. */
#include "rules/war_machine/tell/tell.h"

enum { MOST_UNITS_SHOWN = 16 };

typedef struct {
    wo_report *report;
    const wo_opening *opening;
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* for each army, in this battle */
    const wo_battle_page *page;
    bool is_known;    /* the deployment is this battle's, and not an earlier one's */
    bool has_several; /* forces on a side */
    int garrison;
} sheet;

#define PHRASE(...) WO_PHRASE(s->report, __VA_ARGS__)
#define STEP(...) wo_add_step(s->report, &panel, __VA_ARGS__)

static const char *number(const sheet *s, int64_t value) {
    return wo_report_keep(s->report, wo_grouped(value).text);
}

static const char *army_name(const sheet *s, int army) {
    return s->scenario->armies[army].roster.name;
}

static bool is_there(const sheet *s, int army, int force) {
    return s->is_known
               ? s->opening->deployment.sides[army].forces[force].troops > 0
               : wo_is_on_page(s->page, army, s->scenario->armies[army].forces[force].first_unit);
}

/* Whether any force that is there passes the test. */
static bool any_force(const sheet *s, bool (*test)(const wo_force *)) {
    bool found = false;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < s->scenario->armies[army].force_count; force++) {
            found |= is_there(s, army, force) && test(&s->scenario->armies[army].forces[force]);
        }
    }
    return found;
}

static int count_forces(const sheet *s) {
    int count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < s->scenario->armies[army].force_count; force++) {
            count += is_there(s, army, force);
        }
    }
    return count;
}

/* Whether the GM has to add up modifiers himself. */
static bool needs_sums(const sheet *s) {
    return s->has_several || s->page->figures_may_change;
}

/* ---- The forces ---- */

static const char *awards_text(const sheet *s, wo_awards awards) {
    const char *text = "";
    for (wo_situation left = awards.situation; left; left &= left - 1) {
        text = PHRASE("%s%s%s", text, *text ? ", " : "",
                      wo_circumstance_labels[__builtin_ctzll(left)]);
    }
    if (awards.modifier) {
        text = PHRASE("%s%sOther (%+d)", text, *text ? ", " : "", awards.modifier);
    }
    if (awards.siege_bonus) {
        text = PHRASE("%s%sSiege (%+d)", text, *text ? ", " : "", awards.siege_bonus);
    }
    return text;
}

/* A force as the scenario lists it, for a battle to which it may come with fewer. */
static wo_rated_force at_first(const sheet *s, int army, const wo_force *force) {
    bool classic = s->scenario->rulings.edition == WO_CLASSIC;
    wo_census census = wo_take_census(force, classic, force->roster.counts);
    return (wo_rated_force){
        .troops = wo_total_troops(force->roster.counts, force->roster.unit_count),
        .rating = wo_rate(force, &census, classic, force->record.victories),
        .combatant = {.fatigue = force->record.fatigue,
                      .awards = wo_awards_for(s->orders[army].situation | force->situation,
                                              s->orders[army].modifier + force->modifier, 0)}};
}

static wo_row force_row(const sheet *s, int army, int index) {
    static const char *const FLIGHT[] = {"", "some", "all"};
    const wo_machine_army *own = &s->scenario->armies[army];
    const wo_force *force = &own->forces[index];
    const wo_force *foes = s->scenario->armies[wo_foe(army)].forces;
    wo_rated_force rated =
        s->is_known ? s->opening->deployment.sides[army].forces[index] : at_first(s, army, force);
    wo_awards awards = rated.combatant.awards;
    int troop_class = rated.rating.troop_class;
    const char *box = s->is_known ? NULL : WO_BOX;
    return (wo_row){
        .cells = {own->lists_forces ? PHRASE("%s: %s", own->roster.name, force->roster.name)
                                    : own->roster.name,
                  awards_text(s, awards),
                  force->engages == WO_ANY_FOE ? NULL : foes[force->engages].roster.name,
                  PHRASE("%+d", awards.points),
                  awards.defence && needs_sums(s) ? PHRASE("%+d", awards.defence) : NULL,
                  number(s, rated.troops), number(s, rated.rating.br),
                  troop_class == WO_NO_CLASS ? NULL : wo_class_names[troop_class],
                  FLIGHT[rated.rating.flight],
                  rated.combatant.fatigue ? wo_fatigue_names[rated.combatant.fatigue] : NULL, box,
                  box, box}};
}

static void add_forces(const sheet *s) {
    wo_panel panel = {.headings = {"", "Circumstances", "Engages", "In all", "Of that, defence",
                                   s->is_known ? "Troops" : "Troops at first",
                                   s->is_known ? "BR" : "BR at first", "Class", "Fliers", "Fatigue",
                                   "Troops now", "BR now", "Fatigue now"},
                      .labels = 3,
                      .is_wide = true};
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < s->scenario->armies[army].force_count; force++) {
            if (is_there(s, army, force)) {
                wo_add_row(s->report, &panel, force_row(s, army, force));
            }
        }
    }
    wo_add_panel(s->report, &panel);
}

static const char *piece_text(const sheet *s, int army, const wo_piece *piece) {
    const char *name = s->scenario->armies[army].forces[piece->force].roster.name;
    return PHRASE("%s%s, %s troops", name, piece->number ? PHRASE(" %d", piece->number) : "",
                  number(s, piece->troops));
}

static void add_first_round(const sheet *s) {
    const wo_first_round *first = &s->opening->first_round;
    wo_panel panel = {.title = s->has_several ? "The first round, with every modifier but tactics"
                                              : "With every modifier but tactics",
                      .headings = {army_name(s, 0), "Rolls", army_name(s, 1), "Rolls"},
                      .labels = 4,
                      .is_wide = true};
    for (int pair = 0; pair < first->pairs.count; pair++) {
        wo_row row = {.stressed = true};
        for (int army = 0; army < WO_ARMIES; army++) {
            row.cells[2 * army] =
                piece_text(s, army, &first->pieces[army].at[first->pairs.at[pair][army]]);
            row.cells[2 * army + 1] =
                PHRASE("d100 %+lld", (long long)first->matchups[pair].modified_br[army]);
        }
        wo_add_row(s->report, &panel, row);
    }
    wo_add_panel(s->report, &panel);
}

/* ---- Modifiers ---- */

static const char *ratios_text(const sheet *s) {
    bool by_threshold = s->scenario->rulings.ratio_by_threshold;
    const char *text = "";
    int last = 0;
    for (int column = 0; column < WO_RATIO_COLUMNS; column++) {
        int next_start = column + 1 < WO_RATIO_COLUMNS
                             ? WO_RATIOS[column + 1].start
                             : WO_RATIOS[column].start + WO_FURTHER_HALVES;
        last = by_threshold ? WO_RATIOS[column].threshold : next_start - 1;
        text = PHRASE("%s%s%s: +%d", text, column ? "; " : "",
                      wo_number_text(s->report, last / 2.0), WO_RATIOS[column].bonus);
    }
    return PHRASE("%s %s; and +%d for each further %d%s", by_threshold ? "At least" : "Up to", text,
                  WO_FURTHER_BONUS, WO_FURTHER_HALVES / 2, by_threshold ? "" : " or part of it");
}

static const char *classes_text(const sheet *s, bool with_limits) {
    const char *text = "";
    for (int i = 0; i < WO_TROOP_CLASSES; i++) {
        bool has_limit = with_limits && i + 1 < WO_TROOP_CLASSES;
        text = PHRASE("%s%s%s%s", text, i ? ", " : "", wo_class_names[i],
                      has_limit ? PHRASE(" (BFR up to %d)", WO_CLASS_LIMITS[i]) : "");
    }
    return text;
}

static bool has_class(const wo_force *force) {
    return wo_has_bfr(force) || force->class_given;
}

static void add_modifiers(const sheet *s) {
    wo_panel panel = {.title = "Modifiers",
                      .lead = "Each force or piece adds its BR, its circumstances, and these."};
    STEP("Numbers", "The larger gains by its ratio to the smaller%s. %s.",
         s->garrison == WO_NO_GARRISON
             ? ""
             : PHRASE(", with troops behind walls counted %d times", WO_GARRISON_MULTIPLE),
         ratios_text(s));
    if (any_force(s, has_class)) {
        STEP("Class", "+%d for a class %d or more above the foe's, if both have one: %s.",
             WO_CLASS_BONUS, WO_CLASS_GAP,
             classes_text(s, s->page->figures_may_change && any_force(s, wo_is_rated_in_full)));
    }
    STEP("Fatigue", "%d if moderate, and %d if serious.", -wo_fatigue_penalty(WO_MODERATE),
         -wo_fatigue_penalty(WO_SERIOUS));
    STEP("Fliers",
         "A defence is halved against a foe of whom some fly (%d%% or more), and lost if "
         "all do.",
         WO_FLIERS_OVER_DEFENCES);
    if (s->scenario->siege.given && s->garrison != WO_NO_GARRISON && s->page->figures_may_change) {
        const wo_siege *siege = &s->scenario->siege;
        STEP("The siege",
             "The besieger gains +%d for each whole week, counted from %s before the "
             "first day.%s",
             WO_SIEGE_BONUS_A_WEEK,
             wo_count_text(s->report, (uint64_t)(7 * siege->weeks + siege->days), "day"),
             siege->food_weeks == WO_NEVER_STARVES
                 ? ""
                 : PHRASE(" For each week past %d the garrison first loses %d%% of its troops, "
                          "rounded up.",
                          siege->food_weeks, 100 * WO_STARVATION_LOSS / WO_LOSS_STEPS));
    }
    wo_add_panel(s->report, &panel);
}

static void add_several_forces(const sheet *s) {
    wo_panel panel = {.title = "Each round",
                      .lead = "Each force starts as one piece. Ties go to the one listed first."};
    STEP("Pair", "In the first round each piece that engages a foe takes it, highest BR first, if "
                 "both are free. The rest pair off, largest against largest.");
    STEP("Fall on",
         "Each piece left over, largest first, joins in against an enemy that has %d troops for "
         "each "
         "opponent, the newcomer included: in the first round the one that it engages, or else the "
         "one that most outweighs them, as a ratio. With none, it sits the round out.%s",
         WO_LEAST_PART,
         s->garrison == WO_NO_GARRISON
             ? ""
             : PHRASE(" Troops behind walls weigh %d times as much.", WO_GARRISON_MULTIPLE));
    STEP(
        "Divide",
        "A piece with several opponents makes a part for each, and the parts stay apart. Set aside "
        "%d troops for each, and share the rest by the opponents' weight, rounded down; the first "
        "part keeps what is left.",
        WO_LEAST_PART);
    STEP(
        "Fight",
        "Each side has one tactic for the round, and each pair fights a combat. A piece keeps its "
        "worst fatigue. One that does "
        "not hold or has no troops leaves the field, as does every piece of a side that withdraws. "
        "Once a piece is routed or destroyed, its side has %+d in later rounds.",
        wo_circumstance_points[WO_ALLY_ROUTED]);
    STEP("Go on", "%s",
         s->garrison != WO_NO_GARRISON
             ? "A battle with a garrison in it has only one round."
             : "A side with under a tenth of its troops still on the field leaves it. Fight on "
               "while "
               "both sides are there and the last round had a winner in some pair. A side left "
               "alone on the field wins, if any pair had a winner.");
    STEP("The score",
         "%sach pair counts for its winner as many as the troops that both began it with, and the "
         "side with more wins. If they are equal, the sum of all the differences decides, and then "
         "it is a draw.",
         s->garrison != WO_NO_GARRISON ? "E" : "Otherwise e");
    wo_add_panel(s->report, &panel);
}

/* ---- The combat ---- */

static const char *choice_text(const sheet *s, int army) {
    const wo_orders *orders = &s->orders[army];
    const char *text = "";
    uint32_t passed = 0;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        uint32_t weight = orders->tactic_weights[tactic];
        if (weight == orders->total_weight) {
            return wo_tactic_names[tactic];
        }
        if (weight) {
            text =
                PHRASE("%s, %u%s %s", text, passed + 1,
                       weight > 1 ? PHRASE("–%u", passed + weight) : "", wo_tactic_names[tactic]);
        }
        passed += weight;
    }
    return PHRASE("Roll from 1 to %u:%s", orders->total_weight, text + 1);
}

static const char *effect_text(const sheet *s, wo_tactic_effect effect) {
    if (effect.no_combat || effect.casualties) {
        return effect.no_combat ? "none" : PHRASE("%+d%%", effect.casualties);
    }
    return effect.roll ? PHRASE("%+d", effect.roll) : "0";
}

static void add_tactics(const sheet *s) {
    wo_panel panel = {
        .title = "Tactics",
        .headings = {"Mine, against"},
        .footnote = "A number is added to my roll, and a percentage to my casualties. "
                    "\"None\" is no combat: a draw, in which both hold. An army that withdraws has "
                    "retreated where it would have held or advanced."};
    for (int army = 0; army < WO_ARMIES; army++) {
        STEP(army_name(s, army), "%s.", choice_text(s, army));
    }
    for (int own = 0; own < WO_TACTICS; own++) {
        wo_row row = {.cells = {panel.headings[1 + own] = wo_tactic_names[own]}};
        for (int foe = 0; foe < WO_TACTICS; foe++) {
            row.cells[1 + foe] = effect_text(s, wo_tactic_effects[own][foe]);
        }
        wo_add_row(s->report, &panel, row);
    }
    wo_add_panel(s->report, &panel);
}

static const char *fate_text(const sheet *s, int row, int side) {
    wo_fatigue fatigue = WO_COMBAT_RESULTS[row].fatigue[side];
    return PHRASE("%d%%, %s%s%s", WO_COMBAT_RESULTS[row].percent[side],
                  wo_movement_names[WO_COMBAT_RESULTS[row].movement[side]], fatigue ? ", " : "",
                  fatigue ? wo_fatigue_names[fatigue] : "");
}

static void add_results(const sheet *s) {
    wo_panel panel = {
        .title = "The combat",
        .lead = PHRASE("Each rolls d100 and adds its modifiers, and the higher wins. %s The "
                       "difference gives each its casualties, its move and any fatigue.",
                       s->scenario->rulings.ties_draw ? "A tie is a draw, with no losses."
                                                      : "On a tie, roll again."),
        .headings = {"By", "The winner", "The loser"},
        .labels = 3};
    for (int row = 0; row < WO_PRINTED_ROWS; row++) {
        int from = WO_COMBAT_RESULTS[row].from;
        const char *span = row + 1 < WO_PRINTED_ROWS
                               ? PHRASE("%d–%d", from, WO_COMBAT_RESULTS[row + 1].from - 1)
                               : PHRASE("%d+", from);
        wo_add_row(s->report, &panel,
                   (wo_row){.cells = {span, fate_text(s, row, 0), fate_text(s, row, 1)}});
    }
    wo_add_panel(s->report, &panel);
}

/* ---- The aftermath ---- */

static void add_units(const sheet *s, wo_panel *panel, int army, int index, bool with_ratings) {
    const wo_force *force = &s->scenario->armies[army].forces[index];
    const wo_machine_unit *units = force->roster.details;
    const int64_t *troops = s->is_known
                                ? s->opening->deployment.sides[army].unit_troops + force->first_unit
                                : force->roster.counts;
    bool is_listed = force->roster.unit_count <= MOST_UNITS_SHOWN && !force->roster.bare;
    for (size_t unit = 0; unit < (is_listed ? force->roster.unit_count : 1); unit++) {
        wo_text about = {0};
        if (is_listed && with_ratings && !force->br_given) {
            wo_text_printf(&about, "level %d%s", units[unit].level, units[unit].tags ? ", " : "");
            wo_join_words(wo_tag_names, units[unit].tags, ", ", &about);
        }
        int64_t count =
            is_listed ? troops[unit] : wo_total_troops(troops, force->roster.unit_count);
        wo_add_row(
            s->report, panel,
            (wo_row){.cells = {is_listed ? force->roster.unit_names[unit] : force->roster.name,
                               wo_arena_take(&s->report->arena, &about), number(s, count),
                               s->is_known ? NULL : WO_BOX, WO_BOX, WO_BOX}});
    }
}

static void add_casualties(const sheet *s, bool with_ratings) {
    wo_panel panel = {
        .title = "Casualties",
        .headings = {"", "", s->is_known ? "Troops" : "At first", "Now", "Dead", "Wounded"},
        .labels = 2};
    for (int army = 0; army < WO_ARMIES; army++) {
        if (s->orders[army].mercy) {
            STEP("Mercy", "A foe beaten by %s has its percentage halved, and keeps its wounded.",
                 army_name(s, army));
        }
    }
    if (s->garrison != WO_NO_GARRISON) {
        STEP("Walls",
             "Troops behind walls have their percentage halved. They hold where they would move, "
             "and "
             "take serious fatigue where they would be routed. To beat them wins the assault, and "
             "not the place.");
    }
    STEP("Troops",
         "Keep the percentage within 0 and 100 before any halving, and round the troops lost up. "
         "At 100%% a force "
         "is destroyed. Each unit loses its share, rounded down, and the rest go one each to the "
         "largest dropped fractions. Half are dead, rounded down, and the rest wounded. A force "
         "that "
         "does not hold or advance loses its wounded.");
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < s->scenario->armies[army].force_count; force++) {
            if (is_there(s, army, force)) {
                add_units(s, &panel, army, force, with_ratings);
            }
        }
    }
    wo_add_panel(s->report, &panel);
}

static bool is_rated_by_units(const wo_force *force) {
    return !force->br_given && !force->roster.bare;
}

static const char *statements_text(const sheet *s, bool classic) {
    const char *text = "";
    for (int i = 0; i < WO_STATEMENT_COUNT; i++) {
        if (classic || WO_STATEMENTS[i].tag != WO_SPELLS) {
            text = PHRASE("%s%s%d%% %s", text, *text ? ", " : "", WO_STATEMENTS[i].percent,
                          wo_tag_names[WO_STATEMENTS[i].tag]);
        }
    }
    return text;
}

/* The part of a force's BFR that its troops do not bear on. */
static int base_of(const wo_force *force, bool classic) {
    wo_terms terms = wo_terms_of(force, &(wo_census){0}, classic, 0);
    return wo_basic_force_rating(force, &terms, (int[WO_FACTORS]){0});
}

static void add_ratings(const sheet *s) {
    bool classic = s->scenario->rulings.edition == WO_CLASSIC;
    wo_panel panel = {.title = "Rating a force anew",
                      .headings = {"", "Base", "Victories at first", "BFR"}};
    if (any_force(s, wo_is_rated_in_full)) {
        STEP("BFR",
             "Its base + its victories%s + 3 × the officers' mean level%s + 2 × the others' mean "
             "level + "
             "2 for each 1%% at level %d or more + 2 for each 1%% that is elite%s. Round %s.",
             classic ? PHRASE(" (up to %d)", WO_CLASSIC_MOST_BATTLES) : "",
             classic ? PHRASE(" (with an officer to each %d others)", WO_TROOPS_TO_AN_OFFICER) : "",
             wo_high_level(classic),
             classic ? PHRASE(" (or %d, if all are elves or all dwarves)", WO_ONE_RACE_BONUS) : "",
             classic ? "each up" : "percentages down, and levels to the nearest");
    }
    STEP("BR",
         "The BFR, and a tenth of it, rounded %s, for each of these that is reached: %s. A share "
         "is of %s.",
         classic ? "up" : "down", statements_text(s, classic),
         classic ? "the whole force, rounded up" : "those who are not officers, to the nearest");
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int index = 0; index < s->scenario->armies[army].force_count; index++) {
            const wo_force *force = &s->scenario->armies[army].forces[index];
            bool in_full = wo_is_rated_in_full(force);
            if (is_there(s, army, index) && is_rated_by_units(force)) {
                wo_add_row(s->report, &panel,
                           (wo_row){.cells = {force->roster.name,
                                              in_full ? number(s, base_of(force, classic)) : NULL,
                                              in_full ? number(s, force->record.victories) : NULL,
                                              in_full ? WO_BOX : number(s, force->bfr)}});
            }
        }
    }
    wo_add_panel(s->report, &panel);
}

/* ---- Wars ---- */

static void add_absentees(const sheet *s, wo_panel *panel, int army) {
    const wo_machine_army *own = &s->scenario->armies[army];
    const char *text = "";
    for (size_t i = 0; i < WO_MIN(own->away_count, (size_t)MOST_UNITS_SHOWN); i++) {
        const wo_absentees *group = &own->away[i];
        text =
            PHRASE("%s%s%s %s %s", text, i ? "; " : "", number(s, group->count),
                   own->roster.unit_names[group->unit],
                   group->days ? PHRASE("on day %d", group->days)
                               : PHRASE("who were routed %d days before day 0", group->days_ago));
    }
    if (own->away_count) {
        wo_add_step(s->report, panel, PHRASE("Due back to %s", own->roster.name), "%s%s.", text,
                    own->away_count > MOST_UNITS_SHOWN ? "; and more" : "");
    }
}

static void add_carry_over(const sheet *s) {
    wo_panel panel = {.title = "From battle to battle"};
    STEP("Victory",
         "Each force on the winning side gains a victory, and has %+d whenever a force that it has "
         "beaten is present. One that is shown mercy has %+d for %d days.",
         wo_circumstance_points[WO_BEAT_FOE_BEFORE], wo_circumstance_points[WO_SHOWN_MERCY],
         WO_MERCY_DAYS);
    STEP("Rest",
         "A force keeps its worst fatigue, and each step takes d%d days since its last battle to "
         "shed. "
         "A side's saved wounded are back after d%d months of %d days, and its routed %s.",
         WO_D4, WO_D4, WO_DAYS_IN_A_MONTH,
         s->scenario->rulings.routed_are_lost ? "never" : PHRASE("after d%d weeks", WO_D10));
    STEP("Finished", "An army is finished when it has no troops in the ranks%s.",
         s->has_several ? "" : ", or is routed or destroyed");
    for (int army = 0; army < WO_ARMIES; army++) {
        add_absentees(s, &panel, army);
    }
    wo_add_panel(s->report, &panel);
}

/* ---- The page ---- */

static int find_garrison(const sheet *s) {
    const wo_schedule *schedule = s->opening->calendar.schedule;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_force_set listed = wo_forces_listed(schedule, army, s->page->battle);
        if (wo_is_garrison(
                wo_army_situation(&s->scenario->armies[army], &s->orders[army], listed))) {
            return army;
        }
    }
    return WO_NO_GARRISON;
}

void wo_write_machine_sheet(const void *plan, wo_battle_page page, wo_report *report) {
    const wo_opening *opening = plan;
    const wo_machine_scenario *scenario = opening->calendar.scenario;
    const wo_orders *orders = opening->calendar.stages[page.battle].orders;
    bool carries_over = page.present[0] || wo_has_rolls_pending(scenario);
    page.figures_may_change |= wo_has_rolls_pending(scenario);
    sheet whole = {
        report, opening, scenario, orders, &page, page.is_first, wo_has_several_forces(scenario),
        0};
    const sheet *s = &whole;
    whole.garrison = find_garrison(s);
    bool with_ratings =
        (!s->is_known || wo_awaits_the_routed(scenario)) && any_force(s, is_rated_by_units);
    add_forces(s);
    if (s->is_known) {
        add_first_round(s);
    }
    if (with_ratings) {
        add_ratings(s);
    }
    if (count_forces(s) > WO_ARMIES) {
        add_several_forces(s);
    }
    if (needs_sums(s)) {
        add_modifiers(s);
    }
    if (orders[0].total_weight) {
        add_tactics(s);
    }
    add_results(s);
    add_casualties(s, with_ratings);
    if (carries_over) {
        add_carry_over(s);
    }
}

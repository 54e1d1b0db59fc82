/* The Basic Force Rating and the Battle Rating. */
#include "war_machine/rating.h"

enum {
    MOST_WEEKS = 20,
    CLASSIC_MOST_MONTHS = 12,
    CLASSIC_MOST_BATTLES = 10,
    TROOPS_TO_AN_OFFICER = 40
};

const char *const wo_factor_names[] = {"leadership", "experience", "training",
                                       "equipment",  "special",    NULL};

/* A force, counted. Officers are at [true] and the other troops at [false]. */
typedef struct {
    bool classic;
    int64_t troops, high_level;
    int64_t heads[2], levels[2], tagged[2][WO_TAGS];
} census;

static void take_census(census *c, const wo_roster *roster, const int64_t *troops) {
    const wo_machine_unit *units = roster->details;
    int high_level = c->classic ? 9 : 11;
    for (size_t i = 0; i < roster->unit_count; i++) {
        bool officer = units[i].tags >> WO_OFFICER & 1;
        c->heads[officer] += troops[i];
        c->levels[officer] += troops[i] * units[i].level;
        c->high_level += units[i].level >= high_level ? troops[i] : 0;
        for (unsigned tags = units[i].tags; tags; tags &= tags - 1) {
            c->tagged[officer][__builtin_ctz(tags)] += troops[i];
        }
    }
    c->troops = c->heads[false] + c->heads[true];
}

static int64_t with_tag(const census *c, wo_tag tag) {
    return c->tagged[false][tag] + c->tagged[true][tag];
}

/* ---- The five factors ---- */

static int percent_of_force(const census *c, int64_t part) {
    return part ? (int)((100 * part + (c->classic ? c->troops - 1 : 0)) / c->troops) : 0;
}

static int mean_level(const census *c, bool officers) {
    int64_t heads = c->heads[officers];
    return heads ? (int)((c->levels[officers] + (c->classic ? heads - 1 : heads / 2)) / heads) : 0;
}

static int leadership(const census *c, const wo_force *force, wo_text *story) {
    int percent = percent_of_force(c, c->high_level);
    WO_TELL(story, "  Leadership: level %d", force->leader.level);
    int points = force->leader.level + wo_term(story, force->leader.intelligence, "Int");
    points += wo_term(story, force->leader.wisdom, "Wis");
    points += wo_term(story, force->leader.charisma, "Cha");
    if (percent) {
        WO_TELL(story, " + 2 x %d%% at level %d or more", percent, c->classic ? 9 : 11);
    }
    return points + 2 * percent;
}

static int experience(const census *c, const wo_force *force, int victories, wo_text *story) {
    bool too_few_officers = c->classic && c->heads[true] * TROOPS_TO_AN_OFFICER < c->heads[false];
    int officers = too_few_officers ? 0 : mean_level(c, true);
    int others = mean_level(c, false);
    WO_TELL(story, "  Experience: 3 x %d %s + 2 x %d troops' level", officers,
            too_few_officers ? "for too few officers" : "officers' level", others);
    int most = c->classic ? CLASSIC_MOST_BATTLES : INT32_MAX;
    int points =
        3 * officers + 2 * others + wo_term(story, WO_MIN(victories, most), "for victories");
    return points + wo_term(story, -WO_MIN(force->routs, most), "for routs");
}

static int training(const census *c, const wo_force *force, wo_text *story) {
    int weeks = WO_MIN(force->weeks, MOST_WEEKS);
    int with_leader = WO_MIN(force->weeks_with_leader, weeks);
    int months =
        c->classic ? WO_MIN(force->months_on_duty, CLASSIC_MOST_MONTHS) : force->months_on_duty;
    WO_TELL(story, "  Training: %d weeks + %d with the leader + %d months on duty", weeks,
            with_leader, months);
    return weeks + with_leader + months;
}

static int equipment(const wo_force *force, wo_text *story) {
    WO_TELL(story, "  Equipment: %d quality", force->quality_points);
    int points = force->quality_points + wo_term(story, 5 * force->second_weapon, "second weapon");
    return points + wo_term(story, 5 * force->well_armoured, "armour");
}

static int special(const census *c, wo_text *story) {
    bool all_elves = with_tag(c, WO_ELF) == c->troops;
    if (c->classic && (all_elves || with_tag(c, WO_DWARF) == c->troops)) {
        WO_TELL(story, "  Special: all %s", all_elves ? "elves" : "dwarves");
        return 15;
    }
    int percent = percent_of_force(c, with_tag(c, WO_ELITE));
    WO_TELL(story, "  Special: 2 x %d%% elite", percent);
    return 2 * percent;
}

static void add_factor(wo_rating *rating, wo_factor factor, int points, wo_text *story) {
    WO_TELL(story, " = %d\n", points);
    rating->factors[factor] = points;
    rating->bfr += points;
}

static void add_factors(const census *c, const wo_force *force, int victories, wo_rating *rating,
                        wo_text *story) {
    add_factor(rating, WO_LEADERSHIP, leadership(c, force, story), story);
    add_factor(rating, WO_EXPERIENCE, experience(c, force, victories, story), story);
    add_factor(rating, WO_TRAINING, training(c, force, story), story);
    add_factor(rating, WO_EQUIPMENT, equipment(force, story), story);
    add_factor(rating, WO_SPECIAL, special(c, story), story);
}

/* ---- Troop Class ---- */

static const struct {
    const char *name;
    int most_bfr;
} CLASSES[] = {{"Untrained", 20}, {"Poor", 35},  {"Below Average", 55}, {"Fair", 70},
               {"Average", 80},   {"Good", 100}, {"Excellent", 125},    {"Elite", INT32_MAX}};

int wo_troop_class(int bfr) {
    int troop_class = 0;
    for (size_t i = 0; i < WO_COUNT(CLASSES); i++) {
        troop_class += bfr > CLASSES[i].most_bfr;
    }
    return troop_class;
}

const char *wo_troop_class_name(int troop_class) {
    return CLASSES[troop_class].name;
}

/* ---- The statements of the Battle Rating ---- */

enum { ALL = 100, FLIGHT_OVER_DEFENCES = 5 };

/* Whether a tag's share comes to `percent` once it is rounded. ALL is never rounded. */
static inline bool reaches(const census *c, wo_tag tag, int percent) {
    bool whole_force = c->classic || c->heads[false] == 0;
    int64_t base = whole_force ? c->troops : c->heads[false];
    int64_t part = whole_force ? with_tag(c, tag) : c->tagged[false][tag];
    if (percent == ALL) {
        return part == base;
    }
    return c->classic ? 100 * part > (percent - 1) * base : 200 * part >= (2 * percent - 1) * base;
}

static int count_statements(const census *c, const wo_force *force, wo_text *story) {
    static const struct {
        wo_tag tag;
        int percent;
    } STATEMENTS[] = {{WO_MOUNTED, 20}, {WO_MOUNTED, 50}, {WO_MISSILE, 20}, {WO_LONG_RANGE, 20},
                      {WO_MAGIC, 1},    {WO_MAGIC, 20},   {WO_MAGIC, ALL},  {WO_SPELLS, 5},
                      {WO_SPELLS, 30},  {WO_FLYING, 1},   {WO_FLYING, 20},  {WO_FAST, ALL}};
    int count = 0;
#pragma GCC unroll 12
    for (size_t i = 0; i < WO_COUNT(STATEMENTS); i++) {
        wo_tag tag = STATEMENTS[i].tag;
        bool is_true = (c->classic || tag != WO_SPELLS) &&
                       (reaches(c, tag, STATEMENTS[i].percent) || (tag == WO_FAST && force->quick));
        if (story && is_true) {
            wo_text_printf(story, "%s%d%% %s",
                           count ? ", " : "  True statements: ", STATEMENTS[i].percent,
                           wo_tag_names[tag]);
        }
        count += is_true;
    }
    WO_TELL(story, "%s\n", count ? "" : "  True statements: none");
    return count;
}

static int step_of(int bfr, bool rounds_up) {
    int towards_zero = bfr / 10;
    return rounds_up ? towards_zero + (bfr % 10 > 0) : towards_zero - (bfr % 10 < 0);
}

void wo_rate_force(const wo_machine_rulings *rulings, const wo_force *force, const int64_t *troops,
                   int victories, wo_rating *rating, wo_text *story) {
    census c = {.classic = rulings->edition == WO_CLASSIC};
    take_census(&c, &force->roster, troops);
    *rating = (wo_rating){.troops = c.troops,
                          .has_factors = !force->bfr_given && !force->br_given,
                          .has_bfr = force->bfr_given || !force->br_given,
                          .bfr = force->bfr,
                          .br = force->br};
    rating->flight =
        (wo_flight)(reaches(&c, WO_FLYING, FLIGHT_OVER_DEFENCES) + reaches(&c, WO_FLYING, ALL));
    if (rating->has_factors) {
        add_factors(&c, force, victories, rating, story);
    }
    if (!force->br_given) {
        rating->step = step_of(rating->bfr, c.classic);
        rating->statements = force->roster.bare ? 0 : count_statements(&c, force, story);
        rating->br = rating->bfr + rating->statements * rating->step;
    }
}

/* The kernel for several forces on a side fights the reference's battles. */
#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"
#include "support/scripted.h"

#define CLASSIC "rules: war-machine\nedition: classic\n"
#define ALLIES                                                                                     \
    CLASSIC "armies:\n  Allies:\n    forces:\n      Dwarves: {troops: 140, br: 88}\n"              \
            "      Elves: {troops: 200, br: 83}\n      Men: {troops: 400, br: 70}\n"               \
            "  Orcs: {troops: 1001, br: 72}\n"
#define SIEGE                                                                                      \
    CLASSIC "siege: {weeks: 6, food_weeks: 4}\narmies:\n"                                          \
            "  Castle: {br: 96, units: {Guards: 301, Cooks: 199}, situation: stronghold}\n"        \
            "  Goblins: {troops: 4000, br: 55}\n"
#define TWO_BESIEGERS                                                                              \
    "Goblins={forces: {A: {troops: 3000, br: 55}, B: {troops: 1000, br: 55}}, troops: null, br: "  \
    "null}"

static const char *any_of(random_source *dice, const char *const *words) {
    uint32_t count = 0;
    while (words[count]) {
        count++;
    }
    return words[random_below(dice, count)];
}

/* Troops are a few multiples of `step`, so that sizes and proportions often tie. */
typedef struct {
    int step;
    int foes; /* that it may choose from */
    bool defends, has_fought;
} force_shape;

/* What an earlier battle leaves to roll for. */
static void add_aftermath(wo_text *text, random_source *dice, int step, bool is_scattered) {
    wo_text_printf(text, "rested: %d, scattered: [", (int)random_below(dice, 9));
    for (uint32_t groups = is_scattered + random_below(dice, 3); groups > 0; groups--) {
        wo_text_printf(text, "{days_ago: %d, ", 7 * is_scattered + (int)random_below(dice, 70));
        wo_text_printf(text, "units: {%s: %d}}, ", any_of(dice, WO_WORDS("Foot", "Horse")),
                       1 + step / 3);
    }
    wo_text_puts(text, "], ");
}

static void add_force(wo_text *text, random_source *dice, force_shape shape) {
    int troops = shape.step * (int)(1 + random_below(dice, 8));
    bool is_scattered = shape.has_fought && random_below(dice, 3) == 0;
    wo_text_printf(text, "{units: {Foot: {count: %d, tags: [%s]}%s}, ", is_scattered ? 0 : troops,
                   any_of(dice, WO_WORDS("", "", "flying")),
                   shape.has_fought ? ", Horse: {count: 0, tags: [mounted]}" : "");
    wo_text_printf(text, "br: %d, ", 50 + 10 * (int)random_below(dice, 5));
    wo_text_puts(text,
                 any_of(dice, WO_WORDS("", "fatigue: serious, ", "class: poor, ", "class: elite, ",
                                       "fatigue: moderate, ", "modifier: 90, ")));
    if (shape.has_fought) {
        add_aftermath(text, dice, shape.step, is_scattered);
    }
    if (shape.foes > 0 && random_below(dice, 2)) {
        wo_text_printf(text, "engages: F%d, ", (int)random_below(dice, (uint32_t)shape.foes));
    }
    wo_text_printf(text, "situation: [%s]}\n",
                   any_of(dice, shape.defends ? WO_WORDS("", "defile", "stronghold")
                                              : WO_WORDS("", "", "ally-routed")));
}

static void write_allies(uint64_t seed, bool have_fought, wo_text *text) {
    static const int SIZES[] = {1, 2, 2, 3, 3, 4, 5, 7, 12, 20, 31, 32};
    static const int STEPS[] = {1, 3, 10, 10, 100, 997, 262139};
    random_source dice = random_for(7, seed);
    int counts[WO_ARMIES] = {SIZES[random_below(&dice, WO_COUNT(SIZES))],
                             SIZES[1 + seed % (WO_COUNT(SIZES) - 1)]};
    if (have_fought && seed % 2) {
        counts[0] = counts[1] = 1;
    }
    int step = STEPS[random_below(&dice, WO_COUNT(STEPS))];
    int defender = (int)random_below(&dice, 8);
    bool choose_foes = random_below(&dice, 2);
    bool have_tactics = random_below(&dice, 2);
    wo_text_printf(text, CLASSIC "rulings: {%s}\narmies:\n",
                   any_of(&dice, WO_WORDS("", "", "tie: draw", "ratio: threshold")));
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_text_printf(text, "  Army %d:\n    mercy: %s\n", army,
                       any_of(&dice, WO_WORDS("no", "yes")));
        if (have_tactics) {
            wo_text_printf(text, "    tactic: %s\n",
                           any_of(&dice, WO_WORDS("attack", "{hold: 1, overrun: 2}",
                                                  "{withdraw: 1, hold: 1, trap: 30000}",
                                                  "{envelop: 999983, withdraw: 100000}",
                                                  "{withdraw: 1, trap: 3, hold: 1}")));
        }
        wo_text_puts(text, "    forces:\n");
        for (int force = 0; force < counts[army]; force++) {
            wo_text_printf(text, "      F%d: ", force);
            int to_match = WO_MAX(counts[wo_foe(army)] / counts[army], 1);
            add_force(text, &dice,
                      (force_shape){.step = WO_MIN(step * to_match, 262139),
                                    .foes = choose_foes ? counts[wo_foe(army)] : 0,
                                    .defends = army == defender,
                                    .has_fought = have_fought});
        }
    }
}

TEST(the_kernel_fights_the_references_battles_for_sides_of_any_shape) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        wo_text text = {0};
        write_allies(seed, false, &text);
        assert_kernels_match_reference(plan_contest(wo_text_string(&text), NULL), seed << 40, 150);
        wo_text_free(&text);
    }
}

TEST(the_kernel_makes_the_references_rolls_for_rest_and_for_the_routed) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        wo_text text = {0};
        write_allies(seed, true, &text);
        assert_kernels_match_reference(plan_contest(wo_text_string(&text), NULL), seed << 40, 150);
        wo_text_free(&text);
    }
}

TEST(the_kernel_agrees_at_its_limits) {
    static const char *const SIDES[] = {"Orcs.troops=2097151", "Orcs.troops=2097152",
                                        "Orcs.troops=1"};
    for (size_t i = 0; i < WO_COUNT(SIDES); i++) {
        assert_kernels_match_reference(
            plan_contest(ALLIES, CHANGES(SIDES[i], "Allies.forces.Men.troops=1048000",
                                         "Allies.forces.Elves.troops=1049011")),
            0, 1000);
    }
    for (int weeks = 20; weeks < 100; weeks += 70) {
        char change[32];
        snprintf(change, sizeof change, "siege.weeks=%d", weeks);
        assert_kernels_match_reference(plan_contest(SIEGE, CHANGES(change, TWO_BESIEGERS)), 0,
                                       1000);
    }
}

/* Of the 199 Cooks, 161 are left to fight. */
TEST(the_losses_of_forces_and_units_count_the_starved) {
    const char *const *besiegers[] = {CHANGES("siege.weeks=6"), CHANGES(TWO_BESIEGERS)};
    for (size_t i = 0; i < WO_COUNT(besiegers); i++) {
        enum { BATTLES = 500 };
        const wo_contest *contest = plan_contest(SIEGE, besiegers[i]);
        wo_outcome outcomes[BATTLES];
        int64_t losses[BATTLES];
        wo_tally tally;
        assert_true(wo_tally_init(&tally, contest->tally_size));
        void *scratch = aligned_alloc(WO_CACHE_LINE,
                                      (contest->scratch_size / WO_CACHE_LINE + 1) * WO_CACHE_LINE);
        contest->ops->fight(contest->plan, &(wo_batch){.kernel = wo_kernel_fastest(),
                                                       .seed = 1,
                                                       .count = BATTLES,
                                                       .counts = tally.counts,
                                                       .outcomes = outcomes,
                                                       .part_losses = losses,
                                                       .parts = &(wo_part){0, 1},
                                                       .part_count = 1,
                                                       .scratch = scratch});
        tally.total = BATTLES;
        wo_moments lost[2] = {{0}};
        assert_true(contest->ops->read_part_losses(contest->plan, &tally, 0, lost));
        wo_report *report =
            ask_run(SIEGE, besiegers[i], (wo_options){.battles = BATTLES, .seed = 1});
        assert_near(lost[1].mean, 199 - 161 + figure(report, "units", "unit=Cooks", "mean_lost"),
                    1e-9);
        assert_near((double)wo_total_troops(losses, BATTLES) / BATTLES, lost[1].mean, 1e-9);
        wo_report_free(report);
        wo_tally_free(&tally);
        free(scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernel_fights_the_references_battles_for_sides_of_any_shape),
        cmocka_unit_test(the_kernel_makes_the_references_rolls_for_rest_and_for_the_routed),
        cmocka_unit_test(the_kernel_agrees_at_its_limits),
        cmocka_unit_test(the_losses_of_forces_and_units_count_the_starved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

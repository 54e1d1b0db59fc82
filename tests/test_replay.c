/* A replay is the very battle that a run counted under that number. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/asking.h"
#include "support/reports.h"

enum { BATTLES = 300, SEED = 9 };

static wo_report *replay(wo_scenario *scenario, uint64_t number) {
    wo_error error;
    return answered(wo_replay(scenario, SEED, number, &error), &error);
}

static bool tells_of_win(const wo_report *replayed, const char *army) {
    char line[128];
    snprintf(line, sizeof line, "%s result: victory for %s\n",
             strcmp(replayed->contest, "war") ? "Battle" : "War", army);
    return strstr(story_of(replayed), line) != NULL;
}

/* By the last line that lists him among the survivors. */
static bool tells_of_fall(const wo_report *replayed, const char *character) {
    char label[128];
    snprintf(label, sizeof label, "\n  %s: ", character);
    const char *last = NULL;
    for (const char *at = story_of(replayed); (at = strstr(at, label)); at++) {
        last = at + strlen(label);
    }
    assert_non_null(last);
    return strtol(last, NULL, 10) <= 0;
}

static void assert_replays_add_up(const char *name, const char *unit, const char *character) {
    wo_report *run = ask_run(name, NULL, (wo_options){.battles = BATTLES, .seed = SEED});
    wo_scenario *scenario = load_scenario(name, NULL);
    double wins = 0;
    double lost = 0;
    double falls = 0;
    for (uint64_t number = 0; number < BATTLES; number++) {
        wo_report *replayed = replay(scenario, number);
        wins += tells_of_win(replayed, run->armies[0]);
        lost += unit ? figure(replayed, "survivors", unit, "lost") : 0;
        falls += character && tells_of_fall(replayed, character);
        wo_report_free(replayed);
    }
    assert_near(wins, figure(run, "win_rates", "", "battles"), 0);
    if (unit) {
        assert_near(lost / BATTLES, figure(run, "units", unit, "mean_lost"), 1e-9);
    }
    if (character) {
        char where[128];
        snprintf(where, sizeof where, "name=%s", character);
        assert_near(falls / BATTLES, figure(run, "characters", where, "fell"), 1e-12);
    }
    wo_scenario_free(scenario);
    wo_report_free(run);
}

TEST(replays_add_up_to_the_tables_of_the_run) {
    assert_replays_add_up("line", "unit=Ogres", NULL);
    assert_replays_add_up("party", "unit=Militia", "Odo");
    assert_replays_add_up("duel", NULL, "Tess");
    assert_replays_add_up("guards-orcs", "unit=Clerics", NULL);
    assert_replays_add_up("war-heroes", "unit=Peons", "Brom");
    assert_replays_add_up("war-machine-campaign", "unit=Bows", NULL);
}

TEST(a_wars_survivors_count_the_reinforcements_that_came) {
    wo_scenario *scenario = load_scenario("three-battles", CHANGES("Horde.scale=1.5"));
    wo_report *replayed = replay(scenario, 0);
    const char *grunts = "army=Horde,unit=Grunts";
    assert_near(figure(replayed, "survivors", grunts, "before"), 1500, 0);
    assert_near(figure(replayed, "survivors", grunts, "lost") +
                    figure(replayed, "survivors", grunts, "after"),
                1500, 0);
    wo_report_free(replayed);
    wo_scenario_free(scenario);
}

TEST(a_run_names_a_typical_battle_and_an_upset) {
    wo_report *run = ask_run("line", CHANGES("Horde.general.tactics=19"),
                             (wo_options){.battles = 100000, .seed = SEED});
    wo_scenario *scenario = load_scenario("line", CHANGES("Horde.general.tactics=19"));
    assert_true(run->typical.found && run->upset.found);
    wo_report *typical = replay(scenario, run->typical.number);
    wo_report *upset = replay(scenario, run->upset.number);
    assert_true(tells_of_win(typical, "Horde"));
    assert_true(tells_of_win(upset, "Alliance"));
    wo_report_free(typical);
    wo_report_free(upset);
    wo_scenario_free(scenario);
    wo_report_free(run);

    run = ask_run("overrun", NULL, (wo_options){.battles = 1000});
    assert_false(run->upset.found);
    wo_report_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_add_up_to_the_tables_of_the_run),
        cmocka_unit_test(a_wars_survivors_count_the_reinforcements_that_came),
        cmocka_unit_test(a_run_names_a_typical_battle_and_an_upset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "large_inputs.h"

#include <stdbool.h>

static const char *const ARMIES[] = {"North", "South"};

static void write_many_units(FILE *file) {
    fputs("rules: tokens\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file, "  %s:\n    general: {tactics: %d}\n    units:\n", ARMIES[army], 4 + army);
        for (int unit = 0; unit < 10000; unit++) {
            fprintf(file, "      Company %d: {count: %d, cr: %d}\n", unit,
                    20 + unit * (7 + army) % 90, 1 + unit % 4);
        }
    }
}

/* Each hero challenges his opposite number, if there is to be a `duel`. */
static void write_heroes(FILE *file, bool duel) {
    fputs("rules: tokens\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file, "  %s:\n    score: 1000\n    plan: %d\n    heroes:\n", ARMIES[army],
                duel ? 0 : -30);
        for (int hero = 0; hero < 30; hero++) {
            fprintf(file, "      %s %d:\n        hp: %d\n        withdraw_at: %d\n", ARMIES[army],
                    hero, 40 + hero * (3 + army) % 41, hero % 3 * 6);
            fprintf(file, "        attacks: {kind: %s, bonus: %d}\n",
                    hero % 2 ? "melee" : "spell, supply: 30", 3 + hero % 6);
            if (duel) {
                fprintf(file, "        challenge: %s %d\n", ARMIES[1 - army], hero);
                fprintf(file, "        duel: {ac: %d, to_hit: [9, 4], damage: 1d%d+3}\n",
                        15 + hero % 5, 6 + hero % 4 * 2);
            }
        }
    }
}

static void write_many_heroes(FILE *file) {
    write_heroes(file, false);
}

static void write_many_duellists(FILE *file) {
    write_heroes(file, true);
}

static void write_battles(FILE *file) {
    fputs("war:\n  battles:\n", file);
    for (int battle = 0; battle < 100; battle++) {
        fprintf(file, "    Battle %d:\n      days_before: %d\n", battle, 3 + battle % 20);
        for (int army = 0; army < 2; army++) {
            fprintf(file, "      %s: {reinforcements: {Foot: 200}}\n", ARMIES[army]);
        }
    }
}

static void write_long_token_war(FILE *file) {
    fputs("rules: tokens\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file,
                "  %s:\n    general: {tactics: 4, charisma: 3}\n"
                "    units: {Foot: {count: %d, cr: 1}, Horse: {count: 100, cr: 3}}\n",
                ARMIES[army], 700 + 30 * army);
    }
    write_battles(file);
}

static void write_long_machine_war(FILE *file) {
    fputs("rules: war-machine\nedition: classic\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file, "  %s:\n    br: %d\n    units: {Foot: {count: 700}, Horse: {count: 100}}\n",
                ARMIES[army], 80 + 3 * army);
    }
    write_battles(file);
}

enum { FRONTS = 3, ON_A_FRONT = 4, WEEKS = 10 };

/* One army's part in a battle: a front's troops and its hero, if it has one. The last of each
 * front's troops arrive in the fourth week. */
static void write_front(FILE *file, int army, int front, int week, bool has_hero) {
    fprintf(file, "      %s:\n        with: [", ARMIES[army]);
    for (int i = 0; i < ON_A_FRONT; i++) {
        fprintf(file, "%sHost %d", i ? ", " : "", front * ON_A_FRONT + i);
    }
    if (has_hero) {
        fprintf(file, ", %s %d", ARMIES[army], front);
    }
    fputs("]\n", file);
    if (week == 3) {
        fprintf(file, "        joins: [Host %d]\n", (front + 1) * ON_A_FRONT - 1);
    }
}

/* Every other week there is a battle on each of three fronts, and a pursuit if the first is lost.
 */
static void write_campaign(FILE *file, bool has_heroes) {
    fputs("war:\n  battles:\n", file);
    for (int week = 0; week < WEEKS; week++) {
        for (int front = 0; front < FRONTS; front++) {
            fprintf(file, "    Front %d in week %d:\n      day: %d\n", front, 2 * week, 14 * week);
            write_front(file, 0, front, week, has_heroes);
            write_front(file, 1, (front + week) % FRONTS, week, has_heroes);
        }
        fprintf(file, "    Pursuit in week %d:\n      day: %d\n", 2 * week, 14 * week + 3);
        fprintf(file, "      if: {Front 0 in week %d: South}\n", 2 * week);
        write_front(file, 0, 0, -1, has_heroes);
        write_front(file, 1, week % FRONTS, -1, has_heroes);
    }
}

static void write_token_campaign(FILE *file) {
    fputs("rules: tokens\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file, "  %s:\n    general: {tactics: 4}\n    units:\n", ARMIES[army]);
        for (int unit = 0; unit < FRONTS * ON_A_FRONT; unit++) {
            fprintf(file, "      Host %d: {count: %d, cr: %d}\n", unit,
                    300 + unit * (70 + army) % 200, 1 + unit % 2);
        }
        fputs("    heroes:\n", file);
        for (int hero = 0; hero < FRONTS; hero++) {
            fprintf(file, "      %s %d: {hp: 70, withdraw_at: 25, tactics: 3, ", ARMIES[army],
                    hero);
            fputs("attacks: {kind: melee, bonus: 9}}\n", file);
        }
    }
    write_campaign(file, true);
}

static void write_machine_campaign(FILE *file) {
    fputs("rules: war-machine\nedition: classic\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file, "  %s:\n    forces:\n", ARMIES[army]);
        for (int force = 0; force < FRONTS * ON_A_FRONT; force++) {
            fprintf(file, "      Host %d: {troops: %d, br: %d}\n", force,
                    600 + force * (170 + army) % 900, 60 + force * (7 + 4 * army) % 50);
        }
    }
    write_campaign(file, false);
}

/* Events of many kinds, so that most of the 4,096 combinations are different battles. */
static void write_many_events(FILE *file) {
    fputs("rules: tokens\narmies:\n", file);
    for (int army = 0; army < 2; army++) {
        fprintf(file,
                "  %s:\n    general: {tactics: 4, charisma: 2}\n"
                "    units: {Foot: {count: %d, cr: 1}, Horse: {count: 0, cr: 3}}\n"
                "    heroes: {%s champion: {hp: 40, attacks: {kind: melee, bonus: 8}}}\n",
                ARMIES[army], 500 + 400 * army, ARMIES[army]);
    }
    fputs("events:\n"
          "  Levy raised: {North.units.Foot: add 120}\n"
          "  Knights come: {North.units.Horse: add 60}\n"
          "  Walls mended: {North.traits: add fortified}\n"
          "  High ground: {North.terrain: minor}\n"
          "  Plans stolen: {North.plan: add 2}\n"
          "  Old general: {North.general.tactics: add 1}\n"
          "  Rousing speech: {North.general.charisma: add 2}\n"
          "  Magic sword: {North.heroes.North champion.attacks.1.bonus: add 2}\n"
          "  Supplies burnt: {South.scale: times 0.9}\n"
          "  Deserters: {South.units.Foot: subtract 100}\n"
          "  Bad omens: {South.traits: add cowardly}\n"
          "  Champion slain: {South.heroes.South champion: null}\n",
          file);
}

const large_input LARGE_INPUTS[] = {
    {"10000-units", write_many_units},
    {"30-heroes", write_many_heroes},
    {"30-duellists", write_many_duellists},
    {"100-token-battles", write_long_token_war},
    {"100-machine-battles", write_long_machine_war},
    {"token-campaign", write_token_campaign},
    {"machine-campaign", write_machine_campaign},
    {"12-events", write_many_events},
    {NULL, NULL},
};

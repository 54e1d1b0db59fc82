#include "cli.h"

#include <stdio.h>
#include <warodds/edit.h>
#include <warodds/text.h>

static wo_report *ask_run(const wo_cli_question *q, wo_error *error) {
    return wo_run(q->scenarios[0], &q->options, error);
}

static wo_report *ask_check(const wo_cli_question *q, wo_error *error) {
    return wo_check(q->scenarios[0], error);
}

static wo_report *ask_replay(const wo_cli_question *q, wo_error *error) {
    return wo_replay(q->scenarios[0], q->options.seed, q->request->battle, error);
}

static wo_report *ask_sweep(const wo_cli_question *q, wo_error *error) {
    const wo_cli_values *vary = &q->request->values[OPTION_VARY];
    return wo_sweep(q->scenarios[0], vary->items, vary->count, &q->options, error);
}

static wo_report *ask_balance(const wo_cli_question *q, wo_error *error) {
    return wo_balance(q->scenarios[0], wo_cli_value(q->request, OPTION_VARY),
                      wo_cli_value(q->request, OPTION_TARGET), &q->options, error);
}

static wo_report *ask_sensitivity(const wo_cli_question *q, wo_error *error) {
    return wo_sensitivity(q->scenarios[0], &q->options, error);
}

static wo_report *ask_compare(const wo_cli_question *q, wo_error *error) {
    return wo_compare(q->scenarios, q->request->operands.count, &q->options, error);
}

static wo_report *ask_verify(const wo_cli_question *q, wo_error *error) {
    return wo_verify(q->scenarios, q->request->operands.count, &q->options, error);
}

static wo_report *ask_advise(const wo_cli_question *q, wo_error *error) {
    return wo_advise(q->scenarios[0], wo_cli_value(q->request, OPTION_FOR), &q->options, error);
}

static wo_cli_status print_starter(const wo_cli_request *request) {
    wo_error error;
    const char *starter = wo_starter(request->operands.items[0], &error);
    if (!starter) {
        return wo_cli_stop_for(&error);
    }
    fputs(starter, stdout);
    return wo_cli_flush();
}

static wo_cli_status print_schema(const wo_cli_request *request) {
    (void)request;
    wo_error error;
    char *schema = wo_schema(&error);
    if (!schema) {
        return wo_cli_stop_for(&error);
    }
    fputs(schema, stdout);
    wo_string_free(schema);
    return wo_cli_flush();
}

enum {
    LISTS = OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_KEEP),
    LOADING = OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_VARIANT),
    REPORTING = LOADING | OPTION_BIT(OPTION_CSV) | OPTION_BIT(OPTION_JSON) |
                OPTION_BIT(OPTION_MARKDOWN) | OPTION_BIT(OPTION_OUT),
    FIGHTING = REPORTING | OPTION_BIT(OPTION_BATTLES) | OPTION_BIT(OPTION_PRECISION) |
               OPTION_BIT(OPTION_EXACT) | OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_THREADS) |
               OPTION_BIT(OPTION_KERNEL),
    DECIDING = FIGHTING | OPTION_BIT(OPTION_KEEP) | OPTION_BIT(OPTION_APPLY),
};

#define READS_A_SCENARIO .operand = "FILE", .missing = "a scenario file"

const wo_cli_command wo_cli_commands[] = {
    {
        .name = "run",
        READS_A_SCENARIO,
        .summary = "Who wins, how fast, and at what cost?",
        .details = "Fights the battle or war in FILE many times, and shows the odds, how it tends\n"
                   "to end, the losses to expect and each character's chance to fall.",
        .example = "battle.yaml --set Horde.terrain=major --out results",
        .tables = "win_rates measures run",
        .more_tables = "units endings casualties rounds token_curves characters war_battles\n"
                       "  ratings forces siege fatigue ground dead_and_wounded",
        .takes = FIGHTING,
        .repeats = LISTS,
        .ask = ask_run,
    },
    {
        .name = "check",
        READS_A_SCENARIO,
        .summary = "Is my file right, and what does it add up to?",
        .details = "Reads FILE and its rosters, and shows every sum behind the scores, tokens,\n"
                   "ratings and modifiers. No battle is fought.",
        .example = "battle.yaml",
        .tables = "settings measures warnings sums",
        .takes = REPORTING,
        .repeats = LISTS,
        .ask = ask_check,
    },
    {
        .name = "replay",
        READS_A_SCENARIO,
        .summary = "What happened in one battle, die by die?",
        .details = "Tells the very battle or war that a run with the same seed counted under that\n"
                   "number. With --seed random it settles a battle at the table.",
        .example = "battle.yaml --battle 17",
        .tables = "survivors",
        .takes = REPORTING | OPTION_BIT(OPTION_BATTLE) | OPTION_BIT(OPTION_SEED) |
                 OPTION_BIT(OPTION_NEXT),
        .repeats = LISTS,
        .ask = ask_replay,
    },
    {
        .name = "sweep",
        READS_A_SCENARIO,
        .summary = "How do the odds move as a value changes?",
        .details = "Finds the odds for each value, all with the same dice. Repeat --vary to try\n"
                   "every combination; two of them make a heat map.",
        .example = "battle.yaml --vary Horde.units.Grunts.count=200:1000:100",
        .tables = "sweep sweep_measures run",
        .takes = FIGHTING | OPTION_BIT(OPTION_VARY) | OPTION_BIT(OPTION_MEASURE),
        .needs = OPTION_BIT(OPTION_VARY),
        .repeats = LISTS | OPTION_BIT(OPTION_VARY),
        .ask = ask_sweep,
    },
    {
        .name = "balance",
        READS_A_SCENARIO,
        .summary = "What value gives the odds that I want?",
        .details = "Finds the value that comes nearest to the target and meets every --keep, and\n"
                   "shows what it costs in losses and in risk to the characters.",
        .example = "battle.yaml --vary Horde.units.Grunts.count=1:2000 --target Horde=60%",
        .tables = "balance balance_steps balance_curve measures run",
        .takes = DECIDING | OPTION_BIT(OPTION_VARY) | OPTION_BIT(OPTION_TARGET),
        .needs = OPTION_BIT(OPTION_VARY) | OPTION_BIT(OPTION_TARGET),
        .repeats = LISTS,
        .ask = ask_balance,
    },
    {
        .name = "sensitivity",
        READS_A_SCENARIO,
        .summary = "Which inputs and rulings matter most?",
        .details = "Changes one thing at a time (a player's choice, a modifier, an army's size, a\n"
                   "ruling) and ranks the changes by how far they move the odds. Without -n, each\n"
                   "change is solved, or else fought until it is known to within 0.25 points.",
        .example = "battle.yaml --measure Alliance.loss",
        .tables = "sensitivity sensitivity_measures win_rates measures run",
        .takes = FIGHTING | OPTION_BIT(OPTION_MEASURE),
        .repeats = LISTS,
        .ask = ask_sensitivity,
    },
    {
        .name = "compare",
        READS_A_SCENARIO,
        .takes_many = true,
        .summary = "How do these variants or files differ?",
        .details =
            "Fights the variants of one FILE, or several files, with the same dice, and shows\n"
            "how each differs from the first.",
        .example = "battle.yaml harder.yaml",
        .tables = "compare run",
        .takes = FIGHTING | OPTION_BIT(OPTION_MEASURE),
        .repeats = LISTS,
        .ask = ask_compare,
    },
    {
        .name = "verify",
        READS_A_SCENARIO,
        .takes_many = true,
        .summary = "Is every variant as hard as I meant it to be?",
        .details =
            "Holds every variant of every FILE against its 'expect', and exits with 3 if any\n"
            "falls outside. It fights until the verdict is clear, or up to -n battles.",
        .example = "battle.yaml --set 'expect={Horde.wins: 40% to 70%}'",
        .tables = "verify run",
        .takes = FIGHTING,
        .repeats = LISTS,
        .ask = ask_verify,
    },
    {
        .name = "advise",
        READS_A_SCENARIO,
        .summary = "What should this side do?",
        .details = "For a token battle, finds when to withdraw, spend hero points, challenge and\n"
                   "retreat. For War Machine, finds the mix of tactics that cannot be exploited.",
        .example = "battle.yaml --for Alliance --keep 'Alliance.loss under 25%'",
        .tables = "advice run",
        .takes = DECIDING | OPTION_BIT(OPTION_FOR) | OPTION_BIT(OPTION_MEASURE),
        .needs = OPTION_BIT(OPTION_FOR),
        .repeats = LISTS,
        .ask = ask_advise,
    },
    {
        .name = "play",
        READS_A_SCENARIO,
        .summary = "Fight it at the table, with the players' own dice.",
        .details =
            "Asks for each roll, does the sums, and shows the odds as they move. The game is\n"
            "saved after every answer; give that file as FILE to go on with it.",
        .example = "battle.yaml --next week-2",
        .tables = "survivors odds_by_round",
        .more_tables = "measures",
        .takes = REPORTING | OPTION_BIT(OPTION_BATTLES) | OPTION_BIT(OPTION_SEED) |
                 OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_KERNEL) | OPTION_BIT(OPTION_SAVE) |
                 OPTION_BIT(OPTION_NEXT),
        .repeats = LISTS,
        .carry_out = wo_cli_play,
    },
    {
        .name = "new",
        .operand = "RULES",
        .missing = "a rule set (tokens or war-machine)",
        .summary = "Print a commented scenario to start from.",
        .details = "RULES is tokens or war-machine. The scenario runs as it is.",
        .example = "tokens > battle.yaml",
        .carry_out = print_starter,
    },
    {
        .name = "schema",
        .summary = "Print the JSON Schema of a scenario.",
        .details = "It has each key's help, range and default, so that an editor can complete and\n"
                   "explain a scenario.",
        .example = "> warodds.schema.json",
        .carry_out = print_schema,
    },
    {0},
};

const char *wo_cli_nearest_command(const char *typed) {
    enum { COUNT = sizeof wo_cli_commands / sizeof *wo_cli_commands - 1 };
    const char *names[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        names[i] = wo_cli_commands[i].name;
    }
    return wo_nearest_word(typed, names, COUNT);
}

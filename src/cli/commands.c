#include "commands.h"

#include "request.h"

static wo_report *ask_run(const wo_cli_request *request, wo_scenario *scenario,
                          const wo_options *options, wo_error *error) {
    (void)request;
    return wo_run(scenario, options, error);
}

static wo_report *ask_check(const wo_cli_request *request, wo_scenario *scenario,
                            const wo_options *options, wo_error *error) {
    (void)request;
    (void)options;
    return wo_check(scenario, error);
}

static wo_report *ask_replay(const wo_cli_request *request, wo_scenario *scenario,
                             const wo_options *options, wo_error *error) {
    return wo_replay(scenario, options->seed, request->battle, error);
}

static wo_report *ask_sweep(const wo_cli_request *request, wo_scenario *scenario,
                            const wo_options *options, wo_error *error) {
    const wo_cli_values *vary = &request->values[OPTION_VARY];
    return wo_sweep(scenario, vary->items, vary->count, options, error);
}

static wo_report *ask_balance(const wo_cli_request *request, wo_scenario *scenario,
                              const wo_options *options, wo_error *error) {
    return wo_balance(scenario, wo_cli_value(request, OPTION_VARY),
                      wo_cli_value(request, OPTION_TARGET), options, error);
}

static wo_report *ask_sensitivity(const wo_cli_request *request, wo_scenario *scenario,
                                  const wo_options *options, wo_error *error) {
    (void)request;
    return wo_sensitivity(scenario, options, error);
}

enum {
    CHANGES = OPTION_BIT(OPTION_SET),
    READING = CHANGES | OPTION_BIT(OPTION_JSON),
    FIGHTING = READING | OPTION_BIT(OPTION_BATTLES) | OPTION_BIT(OPTION_PRECISION) |
               OPTION_BIT(OPTION_EXACT) | OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_OUT) |
               OPTION_BIT(OPTION_CSV) | OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_KERNEL),
};

#define READS_A_SCENARIO .operand = "FILE", .missing = "a scenario file"

const wo_cli_command wo_cli_commands[COMMAND_COUNT] = {
    {
        .name = "run",
        READS_A_SCENARIO,
        .summary = "Who wins, how fast, and at what cost?",
        .details = "Fights the battle or war in FILE many times, and shows the odds, how it tends\n"
                   "to end, the losses to expect and each character's chance to fall.",
        .example = "battle.yaml --set Horde.terrain=major --out results",
        .table = "win_rates",
        .takes = FIGHTING,
        .repeats = CHANGES,
        .ask = ask_run,
    },
    {
        .name = "check",
        READS_A_SCENARIO,
        .summary = "Is my file right, and what does it add up to?",
        .details = "Reads FILE and its rosters, and shows every sum behind the scores, tokens,\n"
                   "ratings and modifiers. No battle is fought.",
        .example = "battle.yaml",
        .table = "settings",
        .takes = READING | OPTION_BIT(OPTION_CSV),
        .repeats = CHANGES,
        .ask = ask_check,
    },
    {
        .name = "replay",
        READS_A_SCENARIO,
        .summary = "What happened in one battle, die by die?",
        .details = "Tells the very battle or war that a run with the same seed counted under that\n"
                   "number. With --seed random it settles a battle at the table.",
        .example = "battle.yaml --battle 17",
        .takes = READING | OPTION_BIT(OPTION_BATTLE) | OPTION_BIT(OPTION_SEED),
        .repeats = CHANGES,
        .ask = ask_replay,
    },
    {
        .name = "sweep",
        READS_A_SCENARIO,
        .summary = "How do the odds move as a value changes?",
        .details = "Finds the odds for each value, all with the same dice. Repeat --vary to try\n"
                   "every combination; two of them make a heat map.",
        .example = "battle.yaml --vary Horde.units.Grunts.count=200:1000:100",
        .table = "sweep",
        .takes = FIGHTING | OPTION_BIT(OPTION_VARY),
        .needs = OPTION_BIT(OPTION_VARY),
        .repeats = CHANGES | OPTION_BIT(OPTION_VARY),
        .ask = ask_sweep,
    },
    {
        .name = "balance",
        READS_A_SCENARIO,
        .summary = "What value gives the odds that I want?",
        .details = "Finds the value whose odds are nearest the target, the whole range of values\n"
                   "with those odds, and the steps on either side.",
        .example = "battle.yaml --vary Horde.units.Grunts.count=1:2000 --target Horde=60%",
        .table = "balance",
        .takes = FIGHTING | OPTION_BIT(OPTION_VARY) | OPTION_BIT(OPTION_TARGET),
        .needs = OPTION_BIT(OPTION_VARY) | OPTION_BIT(OPTION_TARGET),
        .repeats = CHANGES,
        .ask = ask_balance,
    },
    {
        .name = "sensitivity",
        READS_A_SCENARIO,
        .summary = "Which inputs and rulings matter most?",
        .details =
            "Changes one thing at a time (a modifier, an army's size, the ground, a hero, a\n"
            "ruling) and ranks the changes by how far they move the odds.",
        .example = "battle.yaml -n 200,000",
        .table = "sensitivity",
        .takes = FIGHTING,
        .repeats = CHANGES,
        .ask = ask_sensitivity,
    },
    {
        .name = "new",
        .operand = "RULES",
        .missing = "a rule set (tokens or war-machine)",
        .summary = "Print a commented scenario to start from.",
        .details = "RULES is tokens or war-machine. The scenario runs as it is.",
        .example = "tokens > battle.yaml",
    },
};

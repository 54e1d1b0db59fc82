#include "cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define REFUSE(...) wo_cli_stop(STATUS_MISTAKE, __VA_ARGS__)

/* On Windows this turns a path's backslashes into the slashes that the rest of the code expects. */
#ifndef WO_TYPED_PATH
#define WO_TYPED_PATH(path) (path)
#endif

/* ---- Words: the command and its operands ---- */

static wo_cli_status add_value(wo_cli_values *values, const char *value) {
    const char **items = realloc(values->items, (values->count + 1) * sizeof *items);
    if (!items) {
        return wo_cli_stop(STATUS_FAILED, "out of memory");
    }
    items[values->count++] = value;
    values->items = items;
    return STATUS_DONE;
}

static wo_cli_status refuse_command(const char *typed) {
    if (strpbrk(typed, "./")) {
        return REFUSE("a command comes before the file; did you mean 'warodds run %.500s'?", typed);
    }
    const char *nearest = wo_cli_nearest_command(typed);
    if (nearest) {
        return REFUSE("unknown command '%.200s'; did you mean '%s'?", typed, nearest);
    }
    return REFUSE("unknown command '%.200s'; 'warodds --help' lists them", typed);
}

static wo_cli_status take_command(wo_cli_request *request, const char *word) {
    if (strcasecmp(word, "help") == 0) {
        request->given |= OPTION_BIT(OPTION_HELP);
        return STATUS_DONE;
    }
    for (const wo_cli_command *command = wo_cli_commands(); command->name; command++) {
        if (strcasecmp(word, command->name) == 0) {
            request->command = command;
            return STATUS_DONE;
        }
    }
    return refuse_command(word);
}

static bool is_part_of_a_band(const char *word) {
    return !strcasecmp(word, "under") || !strcasecmp(word, "over") || !strcasecmp(word, "to") ||
           (strchr(word, '%') && !strchr(word, '='));
}

static const char *hint_for_stray(const wo_cli_command *command, const char *first,
                                  const char *word) {
    if (!wo_cli_reads_scenarios(command)) {
        return "to save what it prints, put '>' before the name of its file";
    }
    if (access(word, F_OK) == 0 && access(first, F_OK) == 0) {
        return "'compare' and 'verify' take several files";
    }
    if (command->takes & OPTION_BIT(OPTION_KEEP) && is_part_of_a_band(word)) {
        return "a target or a condition goes in quotes, as in --keep 'Vale.any_dies under 5%'";
    }
    if (strchr(word, '=')) {
        return "a change goes after --set, in quotes if it has spaces";
    }
    if (*word >= '0' && *word <= '9' && command->takes & OPTION_BIT(OPTION_BATTLE)) {
        return "a battle's number goes after --battle";
    }
    return "put quotes around anything with spaces in it";
}

static wo_cli_status take_word(wo_cli_request *request, const char *word) {
    if (!request->command) {
        return take_command(request, word);
    }
    const wo_cli_command *command = request->command;
    const wo_cli_values *operands = &request->operands;
    if (!command->operand || (operands->count > 0 && !command->takes_many)) {
        return REFUSE("for '%s', '%.200s' is one word too many; %s", command->name, word,
                      hint_for_stray(command, operands->count ? operands->items[0] : "", word));
    }
    return add_value(&request->operands, WO_TYPED_PATH(word));
}

/* ---- Options ---- */

/* What getopt_long returns for an operand, and for the first option that has no letter. */
enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

static int code_of(int id) {
    return wo_cli_options[id].letter ? wo_cli_options[id].letter : FIRST_LONG_CODE + id;
}

/* -1 if no option has this code. */
static int id_of(int code) {
    int id = OPTION_COUNT - 1;
    while (id >= 0 && code_of(id) != code) {
        id--;
    }
    return id;
}

static wo_cli_status refuse_unknown_option(const wo_cli_request *request, const char *argument) {
    const wo_cli_command *command = request->command;
    char typed[200];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    unsigned among = command ? command->takes | OPTIONS_OF_PROGRAM : ~0U;
    const char *nearest = wo_cli_nearest_option(typed + strspn(typed, "-"), among);
    if (nearest) {
        return REFUSE("unknown option '%s'; did you mean '--%s'?", typed, nearest);
    }
    return REFUSE("unknown option '%s'; 'warodds %s --help' lists them", typed,
                  command ? command->name : "COMMAND");
}

static wo_cli_status refuse_value(const wo_cli_option *option) {
    if (!option->value) {
        return REFUSE("--%s takes no value", option->name);
    }
    return REFUSE("--%s needs a value: --%s %s", option->name, option->name, option->value);
}

static wo_cli_status take_option(wo_cli_request *request, int id, const char *value) {
    request->given |= OPTION_BIT(id);
    if (!wo_cli_options[id].value) {
        return STATUS_DONE;
    }
    /* getopt_long reads "--out --json" as a folder named --json. */
    if (!*value || strncmp(value, "--", 2) == 0) {
        return refuse_value(&wo_cli_options[id]);
    }
    const char *kind = wo_cli_options[id].value;
    if (strcmp(kind, "FILE") == 0 || strcmp(kind, "DIR") == 0) {
        return add_value(&request->values[id], WO_TYPED_PATH(value));
    }
    return add_value(&request->values[id], value);
}

/* Acts on what getopt_long made of one argument. */
static wo_cli_status take_argument(wo_cli_request *request, int code, const char *argument) {
    if (code == OPERAND_CODE) {
        return take_word(request, optarg);
    }
    if (id_of(code) >= 0) {
        return take_option(request, id_of(code), optarg);
    }
    return id_of(optopt) >= 0 ? refuse_value(&wo_cli_options[id_of(optopt)])
                              : refuse_unknown_option(request, argument);
}

typedef struct {
    struct option names[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
} getopt_tables;

static getopt_tables tables_for_getopt(void) {
    /* '-' keeps the arguments in their order, and ':' leaves the messages to us. */
    getopt_tables tables = {.letters = "-:"};
    for (int id = 0; id < OPTION_COUNT; id++) {
        const wo_cli_option *option = &wo_cli_options[id];
        int has_value = option->value ? required_argument : no_argument;
        tables.names[id] = (struct option){option->name, has_value, NULL, code_of(id)};
        if (option->letter) {
            char *end = strchr(tables.letters, '\0');
            end[0] = option->letter;
            end[1] = option->value ? ':' : '\0';
        }
    }
    return tables;
}

static wo_cli_status take_arguments(wo_cli_request *request, int argc, char **argv) {
    getopt_tables tables = tables_for_getopt();
    wo_cli_status status = STATUS_DONE;
    while (status == STATUS_DONE) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1) {
            break;
        }
        status = take_argument(request, code, argument);
    }
    for (int i = optind; i < argc && status == STATUS_DONE; i++) { /* those after "--" */
        status = take_word(request, argv[i]);
    }
    return status;
}

/* ---- Do they go together? ---- */

static wo_cli_status check_option(const wo_cli_request *request, int id) {
    const wo_cli_command *command = request->command;
    const wo_cli_option *option = &wo_cli_options[id];
    if (!(command->takes & OPTION_BIT(id))) {
        const char *nearest = wo_cli_nearest_option(option->name, command->takes);
        return nearest ? REFUSE("'%s' does not take --%s; did you mean '--%s'?", command->name,
                                option->name, nearest)
                       : REFUSE("'%s' does not take --%s; 'warodds %s --help' lists its options",
                                command->name, option->name, command->name);
    }
    if (option->excludes & request->given) {
        return REFUSE("--%s and --%s do not go together: %s", option->name,
                      wo_cli_first_option(option->excludes & request->given)->name,
                      option->conflict);
    }
    if (request->values[id].count > 1 && !option->setting && !(command->repeats & OPTION_BIT(id))) {
        return REFUSE("'%s' takes only one --%s", command->name, option->name);
    }
    return STATUS_DONE;
}

static wo_cli_status check_complete(const wo_cli_request *request) {
    const wo_cli_command *command = request->command;
    if (command->operand && (request->operands.count == 0 || !*request->operands.items[0])) {
        return REFUSE("'%s' needs %s, as in: warodds %s %s", command->name, command->missing,
                      command->name, command->example);
    }
    if (command->needs & ~request->given) {
        return REFUSE("'%s' needs --%s, as in: warodds %s %s", command->name,
                      wo_cli_first_option(command->needs & ~request->given)->name, command->name,
                      command->example);
    }
    return STATUS_DONE;
}

/* ---- Values ---- */

static wo_cli_status read_setting(wo_cli_request *request, int id, const char *value) {
    if (id == OPTION_SEED) {
        request->random_seed = strcasecmp(value, "random") == 0;
        if (request->random_seed) {
            return STATUS_DONE;
        }
    }
    wo_error error;
    bool ok = wo_options_set(&request->options, wo_cli_options[id].name, value, &error);
    if (!ok && id == OPTION_SEED) {
        return REFUSE("%s, or the word 'random'", error.message);
    }
    return ok ? STATUS_DONE : wo_cli_stop_for(&error);
}

/* A battle's number is written as a count of battles is, but may be 0. */
static wo_cli_status read_battle(wo_cli_request *request, const char *value) {
    wo_options count = {.battles = 0};
    wo_error error;
    bool is_zero = value[strspn(value, "0")] == '\0';
    if (!is_zero && !wo_options_set(&count, wo_cli_options[OPTION_BATTLES].name, value, &error)) {
        return REFUSE("--battle: '%.200s' is not a battle's number, from 0 to 10^15", value);
    }
    request->options.battle = count.battles;
    return STATUS_DONE;
}

static wo_cli_status read_days(wo_cli_request *request, const char *value) {
    size_t digits = strspn(value, "0123456789");
    if (!wo_cli_given(request, OPTION_NEXT)) {
        return REFUSE("--days goes with --next, which writes the armies as they are by then");
    }
    if (value[digits] || digits > 7 || strtol(value, NULL, 10) > WO_MOST_DAYS) {
        return REFUSE("--days: '%.200s' is not a number of days, from 0 to 1000000", value);
    }
    request->days = (int)strtol(value, NULL, 10);
    return STATUS_DONE;
}

static wo_cli_status read_values(wo_cli_request *request, int id) {
    const wo_cli_values *values = &request->values[id];
    wo_cli_status status = STATUS_DONE;
    for (size_t i = 0; i < values->count && status == STATUS_DONE; i++) {
        if (wo_cli_options[id].setting) {
            status = read_setting(request, id, values->items[i]);
        } else if (id == OPTION_BATTLE) {
            status = read_battle(request, values->items[i]);
        } else if (id == OPTION_DAYS) {
            status = read_days(request, values->items[i]);
        }
    }
    return status;
}

wo_cli_status wo_cli_request_read(wo_cli_request *request, int argc, char **argv) {
    *request = (wo_cli_request){.options = wo_options_default()};
    wo_cli_status status = take_arguments(request, argc, argv);
    if (status != STATUS_DONE || (request->given & OPTIONS_OF_PROGRAM)) {
        return status;
    }
    if (!request->command) {
        return REFUSE("a command is missing; 'warodds --help' lists them");
    }
    request->options.exact = wo_cli_given(request, OPTION_EXACT);
    request->options.measure = wo_cli_value(request, OPTION_MEASURE);
    request->options.vary = request->values[OPTION_VARY].items;
    request->options.vary_count = request->values[OPTION_VARY].count;
    request->options.send = request->values[OPTION_SEND].items;
    request->options.send_count = request->values[OPTION_SEND].count;
    request->options.target = wo_cli_value(request, OPTION_TARGET);
    request->options.army = wo_cli_value(request, OPTION_FOR);
    request->options.keep = request->values[OPTION_KEEP].items;
    request->options.keep_count = request->values[OPTION_KEEP].count;
    for (int id = 0; id < OPTION_COUNT && status == STATUS_DONE; id++) {
        if (request->given & OPTION_BIT(id)) {
            status = check_option(request, id);
            status = status == STATUS_DONE ? read_values(request, id) : status;
        }
    }
    return status == STATUS_DONE ? check_complete(request) : status;
}

void wo_cli_request_free(wo_cli_request *request) {
    free(request->operands.items);
    for (int id = 0; id < OPTION_COUNT; id++) {
        free(request->values[id].items);
    }
}

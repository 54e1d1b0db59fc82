#include "cli.h"

#include <string.h>

static void print_options(FILE *stream, unsigned options) {
    fputs("\nOptions:\n", stream);
    for (; options; options &= options - 1) {
        const wo_cli_option *option = wo_cli_first_option(options);
        char letter[] = {'-', option->letter, ',', '\0'};
        char name[32];
        snprintf(name, sizeof name, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(stream, "  %3s %-20s %s\n", option->letter ? letter : "", name, option->help);
    }
}

void wo_cli_print_overview(FILE *stream) {
    fputs("Usage: warodds COMMAND FILE [OPTIONS]\n"
          "\n"
          "The odds of a tabletop mass battle, from a scenario file.\n"
          "\n"
          "Commands:\n",
          stream);
    for (const wo_cli_command *command = wo_cli_commands(); command->name; command++) {
        fprintf(stream, "  %-12s %s\n", command->name, command->summary);
    }
    print_options(stream, OPTIONS_OF_PROGRAM);
    fputs("\n"
          "To begin:\n"
          "  warodds new tokens > battle.yaml\n"
          "  warodds run battle.yaml\n"
          "\n"
          "'warodds COMMAND --help' shows a command's options and an example.\n",
          stream);
}

static void print_usage(const wo_cli_command *command) {
    printf("Usage: warodds %s", command->name);
    if (command->operand) {
        printf(" %s%s", command->operand, command->takes_many ? "..." : "");
    }
    for (unsigned needed = command->needs; needed; needed &= needed - 1) {
        const wo_cli_option *option = wo_cli_first_option(needed);
        printf(" --%s %s", option->name, option->value);
    }
    puts(command->takes ? " [OPTIONS]" : "");
}

static void print_tables(const wo_question *question) {
    enum { WIDTH = 78 };
    const char *name;
    size_t column = WIDTH;
    fputs("\nTables:", stdout);
    for (size_t i = 0; (name = wo_question_table_at(question, i)); i++) {
        bool fits = column + 1 + strlen(name) <= WIDTH;
        printf("%s %s", fits ? "" : "\n ", name);
        column = (fits ? column : 1) + 1 + strlen(name);
    }
    putchar('\n');
}

void wo_cli_print_help(const wo_cli_command *command) {
    print_usage(command);
    printf("\n%s\n\n%s\n", command->summary, command->details);
    print_options(stdout, command->takes | OPTION_BIT(OPTION_HELP));
    if (wo_cli_reads_scenarios(command)) {
        puts("\nFILE is a scenario in YAML, or - for standard input. A PATH is its keys joined\n"
             "by dots, such as Horde.general.tactics.");
    }
    if (command->takes & (OPTION_BIT(OPTION_MEASURE) | OPTION_BIT(OPTION_KEEP))) {
        puts("A MEASURE is a figure such as Horde.wins, Horde.loss, Vale.any_falls or\n"
             "Mira.dies; 'warodds check FILE --csv measures' lists them.");
    }
    if (command->tables) {
        printf("\nTables:\n  %s\n", command->tables);
    }
    if (command->question) {
        print_tables(command->question);
    }
    printf("\nExample:\n  warodds %s %s\n", command->name, command->example);
}

void wo_cli_print_version(void) {
    printf("warodds %s (%s kernel)\n", wo_version(), wo_kernel_name(wo_kernel_fastest()));
}

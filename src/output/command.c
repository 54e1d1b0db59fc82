/* Commands that a reader can paste into a shell. */
#include <inttypes.h>
#include <string.h>

#include "front_ends.h"
#include "output/output.h"

/* ---- Quoting ---- */

/* One byte of a format for printf(1). */
static void put_escaped(wo_text *text, char byte) {
    if (byte == '\n') {
        wo_text_puts(text, "\\n");
    } else if (byte < ' ' || byte > '~' || strchr("\\%'", byte)) {
        wo_text_printf(text, "\\%03o", (unsigned char)byte);
    } else {
        wo_text_append(text, &byte, 1);
    }
}

/* A word with line breaks or control codes is spelt out by printf, which every shell has. */
static const char *shell_word(wo_arena *arena, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=%@:,./";
    if (*word && *word != '=' && !word[strspn(word, PLAIN)]) {
        return word;
    }
    bool safe = !strcmp(word, wo_arena_sanitized(arena, word, strlen(word)));
    wo_text text = {0};
    for (; *word; word++) {
        if (!safe) {
            put_escaped(&text, *word);
        } else {
            wo_text_printf(&text, *word == '\'' ? "'\\%c'" : "%c", *word);
        }
    }
    return wo_arena_printf(arena, safe ? "'%s'" : "\"$(printf '%s')\"",
                           wo_arena_take(arena, &text));
}

char *wo_shell_word(const char *word) {
    wo_arena arena = {0};
    const char *quoted = shell_word(&arena, word);
    char *copy = arena.failed ? NULL : strdup(quoted);
    wo_arena_free(&arena);
    return copy;
}

/* ---- Commands ---- */

/* A NULL value adds nothing. */
static void add_option(wo_writer *writer, wo_lines *command, const char *name, const char *value) {
    if (value) {
        wo_lines_add(&writer->scratch, command,
                     WO_SCRATCH(writer, "%s %s", name, shell_word(&writer->scratch, value)));
    }
}

static void add_each(wo_writer *writer, wo_lines *command, const char *name, wo_lines values) {
    for (size_t i = 0; i < values.count; i++) {
        add_option(writer, command, name, values.items[i]);
    }
}

static void add_count(wo_writer *writer, wo_lines *command, const char *name, uint64_t count) {
    add_option(writer, command, name, WO_SCRATCH(writer, "%" PRIu64, count));
}

static const char *file_word(wo_writer *writer, const char *file) {
    if (!strcmp(file, "-")) {
        return "FILE"; /* pasted as it was, the command would wait for input */
    }
    return shell_word(&writer->scratch, file[0] == '-' ? WO_SCRATCH(writer, "./%s", file) : file);
}

/* The part that says which scenario is meant. */
static wo_lines start(wo_writer *writer, const char *question) {
    const wo_report *report = writer->report;
    wo_lines command = {0};
    wo_lines_add(
        &writer->scratch, &command,
        WO_SCRATCH(writer, "warodds %s %s", question, file_word(writer, report->scenario_name)));
    for (size_t i = 0; i < report->other_scenarios.count; i++) {
        wo_lines_add(&writer->scratch, &command,
                     file_word(writer, report->other_scenarios.items[i]));
    }
    add_option(writer, &command, "--variant", report->variant);
    add_each(writer, &command, "--set", report->sets);
    return command;
}

/* A run that stopped early, at its precision or at Ctrl-C, is the run of that many battles. */
static void add_sampling(wo_writer *writer, wo_lines *command) {
    const wo_report *report = writer->report;
    const wo_options *options = &report->options;
    bool is_run = wo_answers(report, "run");
    if (is_run || options->battles) {
        add_count(writer, command, "-n", is_run ? report->battles : options->battles);
    }
    if (!is_run && options->precision > 0) {
        add_option(writer, command, "--precision",
                   WO_SCRATCH(writer, "%s%%", wo_short_number(100 * options->precision).text));
    }
    add_count(writer, command, "--seed", options->seed);
}

wo_lines wo_repeat_command(wo_writer *writer) {
    const wo_report *report = writer->report;
    wo_lines command = start(writer, report->question);
    add_each(writer, &command, "--vary", report->varied);
    add_option(writer, &command, "--target", report->target);
    add_option(writer, &command, "--for", report->advised);
    add_option(writer, &command, "--measure", report->measure);
    add_each(writer, &command, "--send", report->sent);
    add_each(writer, &command, "--keep", report->keeps);
    if (report->options.exact) {
        wo_lines_add(&writer->scratch, &command, "--exact");
    } else {
        add_sampling(writer, &command);
    }
    return command;
}

wo_lines wo_replay_command(wo_writer *writer, uint64_t battle) {
    wo_lines command = start(writer, "replay");
    if (writer->report->options.seed != 1) {
        add_count(writer, &command, "--seed", writer->report->options.seed);
    }
    add_count(writer, &command, "--battle", battle);
    return command;
}

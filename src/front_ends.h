/* What the library does for the program and the page alone. The conventions are those of warodds.h,
 * but the shared library exports none of this. */
#ifndef WO_FRONT_ENDS_H
#define WO_FRONT_ENDS_H

#include <warodds/play.h>

/* ---- Questions ---- */

/* Whether one of a wo_question's lists has this option. */
bool wo_lists_option(const char *list, const char *option);

/* The names of the tables that a question can give; NULL past the last. */
const char *wo_question_table_at(const wo_question *question, size_t index);

/* ---- Reports ---- */

/* What was fought for it: "battle" or "war". */
const char *wo_report_contest(const wo_report *report);

/* The paths of the files that were read for it, in order; NULL past the last. */
const char *wo_report_input_at(const wo_report *report, size_t index);

/* As wo_report_write, and tells of each file that it renames. */
bool wo_report_write_noting(const wo_report *report, const char *directory, wo_renamed_fn *renamed,
                            void *context, wo_error *error);

/* Whether the last answer started another round, was a deed of the GM's or ended the game, so that
 * wo_game_report is worth showing again. */
bool wo_game_odds_moved(const wo_game *game);

/* Brings a game that was opened from a saved game to another `text` of it, with answers added or
 * undone. Only those are made, and the odds of earlier rounds are kept. After false the game is
 * good only for wo_game_free, and the text must be opened anew. */
bool wo_game_catch_up(wo_game *game, const char *text);

/* ---- Strings, each for wo_string_free ---- */

/* A line of `play --json`: wo_game_json with the odds and only the latest news, and with the
 * `refusal` of the last answer unless that is NULL. */
char *wo_game_json_line(wo_game *game, const wo_error *refusal, const wo_options *options,
                        wo_error *error);

/* An error as one line of JSON: {"error": {"message": ...}}, with its `file`, `line`, `column` and
 * `path`, or null for each that it lacks. NULL if there is no memory. */
char *wo_error_json(const wo_error *error);

/* A file's name, or any other word, quoted for a POSIX shell. NULL if there is no memory. */
char *wo_shell_word(const char *word);

/* As wo_bestiary_json, but only the monsters that the scenario, its variants or their rosters name.
 * The list is itself a bestiary, which can stand in for all of them. */
char *wo_bestiary_in_use(wo_scenario *scenario, wo_error *error);

#endif

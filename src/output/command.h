/* Commands that a reader can paste into a shell. */
#ifndef WO_OUTPUT_COMMAND_H
#define WO_OUTPUT_COMMAND_H

#include "output/writer.h"

/* The command's word: "run", "sweep" and so on. */
const char *wo_question_name(wo_question question);

/* Each line of these is one piece of the command, quoted, that is best kept on one line: an option
 * with its value, for instance. */

/* Gives the same report again. */
wo_lines wo_repeat_command(wo_writer *writer);

/* Tells one battle of the report's run. */
wo_lines wo_replay_command(wo_writer *writer, uint64_t battle);

#endif

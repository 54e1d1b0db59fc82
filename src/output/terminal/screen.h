/* Text for a terminal of 80 columns. Colour adds nothing that the plain text lacks. */
#ifndef WO_OUTPUT_TERMINAL_SCREEN_H
#define WO_OUTPUT_TERMINAL_SCREEN_H

#include "output/output.h"

enum { WO_SCREEN_WIDTH = 80, WO_SCREEN_INDENT = 2, WO_SCREEN_GAP = 2 };

typedef enum {
    WO_INK_PLAIN = WO_TONE_NONE,
    WO_INK_FIRST = WO_TONE_FIRST,
    WO_INK_SECOND = WO_TONE_SECOND,
    WO_INK_FAINT = WO_TONE_NEITHER,
    WO_INK_ALARM = WO_TONE_ALARM,
    WO_INK_BOLD,
} wo_ink;

void wo_screen_put(wo_writer *writer, wo_ink ink, const char *text);
void wo_screen_space(wo_writer *writer, size_t count);

/* Ends the line, without the spaces at its end. */
void wo_screen_end_line(wo_writer *writer);

/* Leaves an empty line, unless this is the top or follows one. */
void wo_screen_gap(wo_writer *writer);

/* These fill exactly `width` columns. */
void wo_screen_left(wo_writer *writer, wo_ink ink, const char *text, size_t width);
void wo_screen_right(wo_writer *writer, wo_ink ink, const char *text, size_t width);

/* Writes whole lines, broken between words. All but the first are indented by `hang` more. NULL
 * writes nothing. */
void wo_screen_wrap(wo_writer *writer, wo_ink ink, const char *text, size_t indent, size_t hang);

/* Each writes a panel from its title to its footnote. */
void wo_screen_columns(wo_writer *writer, const wo_panel *whole);
void wo_screen_heat_map(wo_writer *writer, const wo_panel *panel);

/* A panel's title and lead, and its footnote. */
void wo_screen_title(wo_writer *writer, const wo_panel *panel);
void wo_screen_footnote(wo_writer *writer, const char *footnote);

#endif

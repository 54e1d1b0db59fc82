/* Text for a terminal of 80 columns. Colour adds nothing that the plain text lacks. */
#ifndef WO_OUTPUT_TERMINAL_SCREEN_H
#define WO_OUTPUT_TERMINAL_SCREEN_H

#include "output/summary/panel.h"

enum { WO_SCREEN_WIDTH = 80, WO_SCREEN_INDENT = 2, WO_SCREEN_GAP = 2, WO_SCREEN_LEAST_COLUMN = 8 };

typedef enum {
    WO_INK_PLAIN = WO_TONE_NONE,
    WO_INK_FIRST = WO_TONE_FIRST,
    WO_INK_SECOND = WO_TONE_SECOND,
    WO_INK_FAINT = WO_TONE_NEITHER,
    WO_INK_BOLD,
    WO_INK_WARNING,
} wo_ink;

void wo_screen_put(wo_draft *draft, wo_ink ink, const char *text);
void wo_screen_space(wo_draft *draft, size_t count);

/* Ends the line, without the spaces at its end. */
void wo_screen_end_line(wo_draft *draft);

/* The text, with its middle left out if it would be wider than `width`. An army's name in it
 * gives way first, and keeps what tells it from the other army's. */
const char *wo_screen_shorten(wo_draft *draft, const char *text, size_t width);

/* These fill exactly `width` columns. */
void wo_screen_left(wo_draft *draft, wo_ink ink, const char *text, size_t width);
void wo_screen_right(wo_draft *draft, wo_ink ink, const char *text, size_t width);

/* Writes whole lines, broken between words. The first has the text's own indent, and the others
 * `hang` more. NULL writes nothing. */
void wo_screen_wrap(wo_draft *draft, wo_ink ink, const char *text, size_t hang);

/* A panel with no rows writes nothing. */
void wo_screen_panel(wo_draft *draft, const wo_panel *panel);

#endif

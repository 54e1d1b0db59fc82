/* What HTML and SVG share: markup with every piece of text escaped on its way in, and colours. */
#ifndef WO_OUTPUT_MARKUP_H
#define WO_OUTPUT_MARKUP_H

#include "output/layout.h"

/* Writes `markup` with each '$' replaced by the next argument, a string, as text: safe between
 * tags and inside a quoted attribute. NULL is as good as "". */
#define WO_MARKUP(writer, markup, ...)                                                             \
    wo_fill_markup(writer, markup, (const char *const[]){__VA_ARGS__},                             \
                   sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void wo_fill_markup(wo_writer *writer, const char *markup, const char *const *texts, size_t count);

/* The class that gives an element this colour in a page, and the colour where there is no style
 * sheet. */
const char *wo_tone_class(wo_tone tone);
const char *wo_tone_colour(wo_tone tone);

/* What a panel's colours mean, where its headings do not say. */
typedef struct {
    struct {
        const char *label;
        wo_tone tone;
    } keys[8];
    size_t count;
} wo_legend;

wo_legend wo_legend_of(const wo_panel *panel);

/* A NULL or repeated label adds nothing. */
void wo_add_key(wo_legend *legend, const char *label, wo_tone tone);

#endif

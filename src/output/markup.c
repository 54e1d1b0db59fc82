#include "output/output.h"

#include <string.h>

static void put_escaped(wo_text *out, const char *text) {
    static const char SPECIAL[] = "&<>\"";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    while (text && *text) {
        size_t plain = strcspn(text, SPECIAL);
        wo_text_append(out, text, plain);
        text += plain;
        if (*text) {
            wo_text_puts(out, ENTITIES[strchr(SPECIAL, *text++) - SPECIAL]);
        }
    }
}

void wo_fill_markup(wo_writer *writer, const char *markup, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(markup, "$");
        wo_text_append(&writer->out, markup, length);
        put_escaped(&writer->out, texts[i]);
        markup += length + (markup[length] != '\0');
    }
    wo_write(writer, markup);
}

/* The armies are blue and orange, which differ under every common kind of colour blindness and, by
 * their lightness, in grey print. */
static const struct {
    const char *class_name, *colour;
} TONES[] = {
    [WO_TONE_NONE] = {"plain", "#707a8a"},    [WO_TONE_FIRST] = {"first", "#0072b2"},
    [WO_TONE_SECOND] = {"second", "#e69600"}, [WO_TONE_NEITHER] = {"neither", "#bec2c8"},
    [WO_TONE_ALARM] = {"alarm", "#ba3000"},
};

const char *wo_tone_class(wo_tone tone) {
    return TONES[tone].class_name;
}

const char *wo_tone_colour(wo_tone tone) {
    return TONES[tone].colour;
}

void wo_add_key(wo_legend *legend, const char *label, wo_tone tone) {
    for (size_t i = 0; label && i < legend->count; i++) {
        label = strcmp(legend->keys[i].label, label) != 0 ? label : NULL;
    }
    if (label && legend->count < WO_COUNT(legend->keys)) {
        legend->keys[legend->count].label = label;
        legend->keys[legend->count++].tone = tone;
    }
}

wo_legend wo_legend_of(const wo_panel *panel) {
    wo_legend legend = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_chart *chart = &panel->charts[army];
        for (size_t i = 0; i < chart->mark_count; i++) {
            wo_add_key(&legend, chart->marks[i].label, chart->marks[i].tone);
        }
        wo_add_key(&legend, panel->heat_map ? panel->heat_map->legend[army] : NULL,
                   wo_army_tone(army));
    }
    return legend;
}

#include "sheets/bestiary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sheets/json.h"

enum { MOST_NAMES_COMPARED = 200000 }; /* for a hint, which must not hold up the message */

static void add_monster(void *bestiary, const wo_sheet_row *row) {
    static const wo_role KEPT[] = {WO_ROLE_NAME, WO_ROLE_RATING, WO_ROLE_LIST};
    wo_bestiary *b = bestiary;
    const char *name = row->cells[WO_ROLE_NAME].text;
    const wo_sheet_cell *rating = &row->cells[WO_ROLE_RATING];
    if (row->position != WO_BELOW_HEADINGS || !*name) {
        return;
    }
    wo_monster monster = {(uint32_t)wo_word_hash(name), (uint32_t)b->texts.length, rating->line,
                          rating->column, rating->split};
    wo_text_append(&b->monster_room, (const char *)&monster, sizeof monster);
    for (size_t i = 0; i < WO_COUNT(KEPT); i++) {
        const char *text = row->cells[KEPT[i]].text;
        wo_text_append(&b->texts, text, strlen(text) + 1);
    }
}

static int compare_monsters(const void *first, const void *second) {
    const wo_monster *a = first;
    const wo_monster *b = second;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    return (a->texts > b->texts) - (a->texts < b->texts);
}

bool wo_bestiary_read(wo_bestiary *bestiary, const char *file, const char *text,
                      const wo_columns *wanted, wo_arena *arena, wo_error *error) {
    wo_headings headings = {.kind = WO_BESTIARY, .wanted = wanted};
    *bestiary = (wo_bestiary){.sheet = {.csv.place.file = file, .headings = headings}};
    if (wo_is_json(text)) {
        wo_read_json_monsters(file, text, wanted, add_monster, bestiary, error);
    } else {
        bool open = wo_sheet_open(&bestiary->sheet, file, text, headings, arena, error);
        for (wo_sheet_row row; open && wo_sheet_next(&bestiary->sheet, &row, error);) {
            add_monster(bestiary, &row);
        }
        wo_sheet_close(&bestiary->sheet);
    }
    if (bestiary->texts.failed || bestiary->monster_room.failed) {
        return wo_fail_memory(error);
    }
    bestiary->monsters = (void *)bestiary->monster_room.bytes;
    bestiary->count = bestiary->monster_room.length / sizeof(wo_monster);
    if (bestiary->count > 0) {
        qsort(bestiary->monsters, bestiary->count, sizeof(wo_monster), compare_monsters);
    }
    return wo_ok(error);
}

void wo_bestiary_free(wo_bestiary *bestiary) {
    wo_text_free(&bestiary->texts);
    wo_text_free(&bestiary->monster_room);
}

static const char *name_of(const wo_bestiary *b, const wo_monster *monster) {
    return b->texts.bytes + monster->texts;
}

static size_t first_with_hash(const wo_bestiary *b, uint32_t hash) {
    size_t low = 0;
    for (size_t high = b->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (b->monsters[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The next monster of this name after `previous`, or the first if that is NULL. */
static const wo_monster *next_named(const wo_bestiary *b, const char *name,
                                    const wo_monster *previous) {
    uint32_t hash = previous ? previous->hash : (uint32_t)wo_word_hash(name);
    size_t i = previous ? (size_t)(previous - b->monsters) + 1 : first_with_hash(b, hash);
    for (; i < b->count && b->monsters[i].hash == hash; i++) {
        if (wo_same_word(name_of(b, &b->monsters[i]), name)) {
            return &b->monsters[i];
        }
    }
    return NULL;
}

const char *wo_bestiary_spelling(const wo_bestiary *bestiary, const char *name) {
    const wo_monster *first = bestiary ? next_named(bestiary, name, NULL) : NULL;
    return first ? name_of(bestiary, first) : NULL;
}

static const char *after_text(const char *text) {
    return text + strlen(text) + 1;
}

const char *wo_bestiary_next(const wo_bestiary *bestiary, const char *previous) {
    const wo_text *texts = &bestiary->texts;
    const char *next = previous ? after_text(after_text(after_text(previous))) : texts->bytes;
    return next && next < texts->bytes + texts->length ? next : NULL;
}

/* Compares only the names whose length is within `slack`. */
static wo_nearest nearest_name(const wo_bestiary *b, const char *typed, size_t slack) {
    wo_nearest nearest = {.typed = typed};
    size_t length = strlen(typed);
    const char *name = NULL;
    for (int i = 0; i < MOST_NAMES_COMPARED && (name = wo_bestiary_next(b, name)) != NULL; i++) {
        size_t other = strlen(name);
        if (WO_MAX(length, other) - WO_MIN(length, other) <= slack) {
            wo_nearest_offer(&nearest, name);
        }
    }
    return nearest;
}

const char *wo_bestiary_near(const wo_bestiary *bestiary, const char *name) {
    int slips = strlen(name) > 4 ? 2 : 1;
    wo_nearest nearest = nearest_name(bestiary, name, (size_t)slips);
    return nearest.distance <= slips ? nearest.word : NULL;
}

static wo_sheet_cell cell_of(const wo_bestiary *b, const wo_monster *monster, wo_role role,
                             wo_arena *arena) {
    const char *text = after_text(name_of(b, monster));
    return (wo_sheet_cell){
        .text = wo_arena_string(arena, role == WO_ROLE_LIST ? after_text(text) : text),
        .line = monster->line,
        .column = monster->column,
        .split = monster->split};
}

static bool refuse_disagreement(const wo_bestiary *b, const wo_node *name, wo_role role,
                                const wo_sheet_cell *first, const wo_sheet_cell *second,
                                wo_error *error) {
    const wo_wanted_column *column = wo_headings_wanted(&b->sheet.headings, role);
    return wo_refuse(error, wo_sheet_place(&b->sheet, second),
                     "the rows for '%.80s' disagree on its %s: line %d has '%.40s' and line %d has "
                     "'%.40s'; rename one of them, or give the unit its own '%s'",
                     name->text, column->noun, first->line, first->text, second->line, second->text,
                     column->key);
}

/* A bit for each of the rule set's words in a list. One of them may be two words, as "long range"
 * is. */
static uint32_t known_words(const char *const *words, const char *list) {
    static const char BETWEEN[] = " ,;/|+&[]()";
    uint32_t found = 0;
    while (*(list += strspn(list, BETWEEN))) {
        size_t one = strcspn(list, BETWEEN);
        size_t two = list[one] == ' ' ? one + 1 + strcspn(list + one + 1, BETWEEN) : one;
        int word = wo_word_find(words, wo_excerpt_of(list, two).text);
        word = word >= 0 ? word : wo_word_find(words, wo_excerpt_of(list, one).text);
        found |= word >= 0 ? UINT32_C(1) << word : 0;
        list += one;
    }
    return found;
}

static bool agree(const wo_columns *wanted, wo_role role, const char *a, const char *b) {
    return role == WO_ROLE_RATING
               ? wo_same_rating(wanted, a, b)
               : known_words(wanted->list_words, a) == known_words(wanted->list_words, b);
}

/* What every row of this name says. Its text is NULL if there is no such row. */
static wo_sheet_cell agreed_cell(const wo_bestiary *b, const wo_node *name, wo_role role,
                                 wo_arena *arena, wo_error *error) {
    wo_sheet_cell first = {0};
    for (const wo_monster *monster = NULL;
         wo_ok(error) && (monster = next_named(b, name->text, monster)) != NULL;) {
        wo_sheet_cell cell = cell_of(b, monster, role, arena);
        if (arena->failed) {
            wo_fail_memory(error);
        } else if (role == WO_ROLE_RATING) {
            wo_sheet_settle(&b->sheet, role, &cell);
            wo_sheet_check_number(&b->sheet, role, &cell, error);
        }
        if (!first.text) {
            first = cell;
        } else if (!agree(b->sheet.headings.wanted, role, first.text, cell.text)) {
            refuse_disagreement(b, name, role, &first, &cell, error);
        }
    }
    return first;
}

static const wo_node *rating_node(const wo_bestiary *b, const wo_node *name,
                                  const wo_sheet_cell *cell, wo_arena *arena, wo_error *error) {
    const wo_sheet *sheet = &b->sheet;
    const wo_wanted_column *rating = &sheet->headings.wanted->rating;
    if (sheet->titles && !sheet->headings.columns[WO_ROLE_RATING]) {
        wo_sheet_refuse_missing(sheet, WO_ROLE_RATING, error);
    } else if (!cell->text) {
        wo_nearest nearest = nearest_name(b, name->text, SIZE_MAX);
        wo_refuse(error, name->place, "'%.80s' is not in the bestiary %.200s%s", name->text,
                  sheet->csv.place.file, wo_nearest_hint(&nearest).text);
    } else if (!*cell->text) {
        wo_refuse(error, wo_sheet_place(sheet, cell),
                  "the %s of '%.80s' is empty; fill it in, or give the unit its own '%s'",
                  rating->noun, name->text, rating->key);
    } else {
        return wo_node_text(arena, cell->text, strlen(cell->text), wo_sheet_place(sheet, cell));
    }
    return NULL;
}

static const wo_node *list_node(const wo_bestiary *b, const wo_sheet_cell *cell, wo_arena *arena) {
    const char *const *words = b->sheet.headings.wanted->list_words;
    uint32_t found = cell->text ? known_words(words, cell->text) : 0;
    wo_place place = wo_sheet_place(&b->sheet, cell);
    wo_node *list = found ? wo_node_new(arena, WO_NODE_LIST, place) : NULL;
    for (int i = 0; list && words[i]; i++) {
        if (found >> i & 1) {
            wo_node_add(arena, list, NULL, wo_node_text(arena, words[i], strlen(words[i]), place));
        }
    }
    return list;
}

const wo_node *wo_bestiary_find(const wo_bestiary *bestiary, const wo_node *name, wo_role role,
                                wo_arena *arena, wo_error *error) {
    wo_sheet_cell cell = agreed_cell(bestiary, name, role, arena, error);
    if (!wo_ok(error)) {
        return NULL;
    }
    const wo_node *node = role == WO_ROLE_RATING ? rating_node(bestiary, name, &cell, arena, error)
                                                 : list_node(bestiary, &cell, arena);
    return !arena->failed || wo_fail_memory(error) ? node : NULL;
}

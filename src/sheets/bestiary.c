/* Monster lists, and looking a monster up in several of them. */
#include <stdlib.h>
#include <string.h>

#include "sheets/sheets.h"

enum {
    MOST_NAMES_COMPARED = 200000, /* for a hint, which must not hold up the message */
    MOST_COPIES = 16,             /* in a chain, which also ends a circle of them */
};

/* ---- One list ---- */

void wo_monster_list_add(wo_monster_list *list, const char *const texts[WO_MONSTER_TEXTS],
                         const wo_sheet_cell *rating) {
    if (!*texts[WO_MONSTER_NAME]) {
        return;
    }
    wo_monster monster = {(uint32_t)wo_word_hash(texts[WO_MONSTER_NAME]),
                          (uint32_t)list->texts.length, rating->line, rating->column,
                          rating->split};
    wo_text_append(&list->monster_room, (const char *)&monster, sizeof monster);
    for (size_t i = 0; i < WO_MONSTER_TEXTS; i++) {
        const char *text = texts[i] ? texts[i] : "";
        wo_text_append(&list->texts, text, strlen(text) + 1);
    }
}

static void read_rows(wo_monster_list *list, const wo_sheet_text *text, wo_arena *arena,
                      wo_error *error) {
    bool is_open = wo_sheet_open(&list->sheet, text, list->sheet.headings, arena, error);
    for (wo_sheet_row row; is_open && wo_sheet_next(&list->sheet, &row, error);) {
        const char *const texts[WO_MONSTER_TEXTS] = {row.cells[WO_ROLE_NAME].text,
                                                     row.cells[WO_ROLE_RATING].text,
                                                     row.cells[WO_ROLE_LIST].text};
        if (row.position == WO_BELOW_HEADINGS) {
            wo_monster_list_add(list, texts, &row.cells[WO_ROLE_RATING]);
        }
    }
    wo_sheet_close(&list->sheet);
}

static int compare_monsters(const void *first, const void *second) {
    const wo_monster *a = first;
    const wo_monster *b = second;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    return (a->texts > b->texts) - (a->texts < b->texts);
}

bool wo_monster_list_read(wo_monster_list *list, const wo_sheet_text *text,
                          const wo_columns *wanted, wo_arena *arena, wo_error *error) {
    *list = (wo_monster_list){.sheet = {.csv.place.file = text->file,
                                        .headings = {.kind = WO_BESTIARY, .wanted = wanted}}};
    const char *ending = strrchr(text->file, '.');
    bool is_meant_as_json = ending && wo_same_word(ending, ".json") && strstr(text->text, "{");
    if (!text->title && (wo_is_json(text->text) || is_meant_as_json)) {
        wo_read_json_monsters(list, text->text, error);
    } else {
        read_rows(list, text, arena, error);
    }
    if (list->texts.failed || list->monster_room.failed) {
        return wo_blame_memory(error);
    }
    list->monsters = (void *)list->monster_room.bytes;
    list->count = list->monster_room.length / sizeof(wo_monster);
    if (list->count > 0) {
        qsort(list->monsters, list->count, sizeof(wo_monster), compare_monsters);
    }
    return wo_ok(error);
}

void wo_monster_list_free(wo_monster_list *list) {
    wo_text_free(&list->texts);
    wo_text_free(&list->monster_room);
}

static const char *skip_texts(const char *text, int count) {
    for (; count > 0; count--) {
        text += strlen(text) + 1;
    }
    return text;
}

const char *wo_monster_list_next(const wo_monster_list *list, const char *previous) {
    const wo_text *texts = &list->texts;
    const char *next = previous ? skip_texts(previous, WO_MONSTER_TEXTS) : texts->bytes;
    return next && next < texts->bytes + texts->length ? next : NULL;
}

/* A monster and the list that it is in. */
typedef struct {
    const wo_monster_list *list;
    const wo_monster *monster; /* NULL before the first of a name */
} entry;

static const char *text_of(entry e, wo_monster_text which) {
    return skip_texts(e.list->texts.bytes + e.monster->texts, (int)which);
}

static size_t first_with_hash(const wo_monster_list *list, uint32_t hash) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (list->monsters[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Moves to the list's next monster of this name. */
static bool next_named(entry *e, const char *name) {
    const wo_monster_list *list = e->list;
    uint32_t hash = e->monster ? e->monster->hash : (uint32_t)wo_word_hash(name);
    size_t i = e->monster ? (size_t)(e->monster - list->monsters) + 1 : first_with_hash(list, hash);
    for (; i < list->count && list->monsters[i].hash == hash; i++) {
        e->monster = &list->monsters[i];
        if (wo_same_word(text_of(*e, WO_MONSTER_NAME), name)) {
            return true;
        }
    }
    return false;
}

/* ---- Names ---- */

const char *wo_bestiary_spelling(const wo_bestiary *bestiary, const char *name) {
    for (size_t i = 0; i < bestiary->count; i++) {
        entry e = {.list = bestiary->lists[i]};
        if (next_named(&e, name)) {
            return text_of(e, WO_MONSTER_NAME);
        }
    }
    return NULL;
}

/* Compares only the names whose length is within `slack`. */
static wo_nearest nearest_name(const wo_bestiary *bestiary, const char *typed, size_t slack) {
    wo_nearest nearest = {.typed = typed};
    size_t length = strlen(typed);
    int compared = 0;
    for (size_t i = 0; i < bestiary->count; i++) {
        const char *name = NULL;
        while (compared++ < MOST_NAMES_COMPARED &&
               (name = wo_monster_list_next(bestiary->lists[i], name)) != NULL) {
            size_t other = strlen(name);
            if (WO_MAX(length, other) - WO_MIN(length, other) <= slack) {
                wo_nearest_offer(&nearest, name);
            }
        }
    }
    return nearest;
}

const char *wo_bestiary_near(const wo_bestiary *bestiary, const char *name) {
    int slips = strlen(name) > 4 ? 2 : 1;
    wo_nearest nearest = nearest_name(bestiary, name, (size_t)slips);
    return nearest.distance <= slips ? nearest.word : NULL;
}

/* ---- What one list says of a monster ---- */

typedef struct {
    const wo_bestiary *bestiary;
    const wo_node *name;
    wo_role role;
    wo_arena *arena;
} query;

/* Its cell's text is NULL if the list has no such monster. */
typedef struct {
    entry from; /* for a copy, its original, or the last copy whose original is missing */
    wo_sheet_cell cell;
} answer;

/* Of the right book, if both name one. The copy's own list is searched first. */
static bool find_original(const wo_bestiary *bestiary, entry *copy) {
    const char *name = text_of(*copy, WO_MONSTER_ORIGINAL);
    const char *book = text_of(*copy, WO_MONSTER_ORIGINAL_BOOK);
    for (size_t i = 0; *name && i <= bestiary->count; i++) {
        for (entry e = {.list = i ? bestiary->lists[i - 1] : copy->list}; next_named(&e, name);) {
            const char *its_book = text_of(e, WO_MONSTER_BOOK);
            if (e.monster != copy->monster &&
                (!*book || !*its_book || wo_same_word(book, its_book))) {
                *copy = e;
                return true;
            }
        }
    }
    return false;
}

static answer answer_of(const query *q, entry e, wo_error *error) {
    wo_monster_text which = q->role == WO_ROLE_RATING ? WO_MONSTER_RATING : WO_MONSTER_LIST;
    for (int i = 0; i < MOST_COPIES && !*text_of(e, which) && find_original(q->bestiary, &e); i++) {
    }
    wo_sheet_cell cell = {.text = wo_arena_string(q->arena, text_of(e, which)),
                          .line = e.monster->line,
                          .column = e.monster->column,
                          .split = e.monster->split};
    if (q->arena->failed) {
        wo_blame_memory(error);
    } else if (wo_sheet_check_value(&e.list->sheet, q->role, &cell, error) &&
               q->role == WO_ROLE_RATING) {
        wo_sheet_settle(&e.list->sheet, q->role, &cell);
        wo_sheet_check_number(&e.list->sheet, q->role, &cell, error);
    }
    return (answer){e, cell};
}

static wo_place place_of(const answer *a) {
    return wo_sheet_place(&a->from.list->sheet, &a->cell);
}

static const wo_wanted_column *column_of(const query *q) {
    return wo_headings_wanted(&q->bestiary->lists[0]->sheet.headings, q->role);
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

static bool agree(const query *q, const answer *a, const answer *b) {
    const wo_columns *wanted = a->from.list->sheet.headings.wanted;
    return q->role == WO_ROLE_RATING ? wo_same_rating(wanted, a->cell.text, b->cell.text)
                                     : known_words(wanted->list_words, a->cell.text) ==
                                           known_words(wanted->list_words, b->cell.text);
}

/* Every row of the name must say the same. */
static answer ask_list(const query *q, const wo_monster_list *list, wo_error *error) {
    answer first = {0};
    for (entry e = {.list = list}; wo_ok(error) && next_named(&e, q->name->text);) {
        answer next = answer_of(q, e, error);
        if (!first.cell.text) {
            first = next;
        } else if (!agree(q, &first, &next)) {
            wo_refuse(error, place_of(&next),
                      "the rows for '%.80s' disagree on its %s: line %d has '%.40s' and line %d "
                      "has '%.40s'; rename one of them, or give the unit its own '%s'",
                      q->name->text, column_of(q)->noun, first.cell.line, first.cell.text,
                      next.cell.line, next.cell.text, column_of(q)->key);
        }
    }
    return first;
}

/* ---- What the lists say together ---- */

/* An empty cell under a heading for tags says that there are none. */
static bool says_something(const query *q, const answer *a) {
    return a->cell.text && (*a->cell.text || (q->role == WO_ROLE_LIST &&
                                              a->from.list->sheet.headings.columns[q->role]));
}

/* A mistake in a list that is overruled does no harm. */
static const char *find_disagreement(const query *q, const answer *taken, size_t from) {
    for (size_t i = from; i < q->bestiary->count; i++) {
        wo_error mistake;
        wo_error_clear(&mistake);
        answer later = ask_list(q, q->bestiary->lists[i], &mistake);
        if (wo_ok(&mistake) && says_something(q, &later) && !agree(q, taken, &later)) {
            return wo_arena_printf(q->arena,
                                   "the bestiaries disagree on the %s of '%.80s': %.200s has "
                                   "'%.40s' and is followed, as it comes first; %.200s has '%.40s'",
                                   column_of(q)->noun, q->name->text, place_of(taken).file,
                                   taken->cell.text, place_of(&later).file, later.cell.text);
        }
    }
    return NULL;
}

static bool lacks_ratings(const wo_monster_list *list) {
    return list->sheet.titles && !list->sheet.headings.columns[WO_ROLE_RATING];
}

static void refuse_unlisted(const query *q, wo_error *error) {
    const wo_bestiary *bestiary = q->bestiary;
    wo_nearest nearest = nearest_name(bestiary, q->name->text, SIZE_MAX);
    if (bestiary->count == 1 && lacks_ratings(bestiary->lists[0])) {
        wo_sheet_refuse_missing(&bestiary->lists[0]->sheet, WO_ROLE_RATING, error);
    } else if (bestiary->count == 1) {
        wo_refuse(error, q->name->place, "'%.80s' is not in the bestiary %.200s%s", q->name->text,
                  bestiary->lists[0]->sheet.csv.place.file, wo_nearest_hint(&nearest).text);
    } else {
        wo_refuse(error, q->name->place, "'%.80s' is in none of the %zu bestiaries%s",
                  q->name->text, bestiary->count, wo_nearest_hint(&nearest).text);
    }
}

static void refuse_unrated(const query *q, const answer *a, wo_error *error) {
    const wo_wanted_column *rating = column_of(q);
    const char *original = text_of(a->from, WO_MONSTER_ORIGINAL);
    const char *book = text_of(a->from, WO_MONSTER_ORIGINAL_BOOK);
    if (lacks_ratings(a->from.list)) {
        wo_sheet_refuse_missing(&a->from.list->sheet, WO_ROLE_RATING, error);
    } else if (*original) {
        wo_refuse(error, place_of(a),
                  "'%.80s' copies its %s from '%.80s'%s%.40s, which no bestiary here gives; add "
                  "that book's list as another bestiary, or give the unit its own '%s'",
                  q->name->text, rating->noun, original, *book ? " in " : "", book, rating->key);
    } else {
        wo_refuse(error, place_of(a),
                  "the %s of '%.80s' is empty; fill it in, or give the unit its own '%s'",
                  rating->noun, q->name->text, rating->key);
    }
}

static const wo_node *list_node(const answer *a, wo_arena *arena) {
    const char *const *words = a->from.list->sheet.headings.wanted->list_words;
    uint32_t found = known_words(words, a->cell.text);
    wo_place place = place_of(a);
    wo_node *list = found ? wo_node_new(arena, WO_NODE_LIST, place) : NULL;
    for (int i = 0; list && words[i]; i++) {
        if (found >> i & 1) {
            wo_node_add(arena, list, NULL, wo_node_text(arena, words[i], strlen(words[i]), place));
        }
    }
    return list;
}

const wo_node *wo_bestiary_find(const wo_bestiary *bestiary, const wo_node *name, wo_role role,
                                const char **disagreement, wo_arena *arena, wo_error *error) {
    const query q = {bestiary, name, role, arena};
    answer found = {0};
    size_t asked = 0;
    while (asked < bestiary->count && !says_something(&q, &found) && wo_ok(error)) {
        answer next = ask_list(&q, bestiary->lists[asked++], error);
        found = !found.cell.text || says_something(&q, &next) ? next : found;
    }
    const wo_node *node = NULL;
    if (wo_ok(error) && says_something(&q, &found)) {
        *disagreement = find_disagreement(&q, &found, asked);
        node = role == WO_ROLE_LIST ? list_node(&found, arena)
                                    : wo_node_text(arena, found.cell.text, strlen(found.cell.text),
                                                   place_of(&found));
    } else if (role == WO_ROLE_RATING && found.cell.text) {
        refuse_unrated(&q, &found, error);
    } else if (role == WO_ROLE_RATING) {
        refuse_unlisted(&q, error);
    }
    return !arena->failed || wo_blame_memory(error) ? node : NULL;
}

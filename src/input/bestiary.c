#include "input/bestiary.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "input/cell_values.h"

enum {
    MOST_ANSWER_CHAINS = 1 << 16,
    MOST_NAMES_COMPARED = 200000, /* for a hint, which must not hold up the message */
};

/* Small, since a file may have tens of millions of rows. */
typedef struct {
    wo_csv_mark start;
    uint32_t hash; /* of the name */
    uint32_t next; /* in its chain, counting from 1; 0 ends the chain */
} entry;

typedef struct answer {
    struct answer *next;
    const char *name;
    wo_role role;
    const wo_node *value; /* NULL for a monster without tags */
} answer;

struct wo_bestiary {
    wo_csv_sheet sheet;
    wo_arena *arena;
    entry *entries;
    size_t count, capacity;
    uint32_t *chains; /* the first entry of each, counting from 1 */
    size_t chain_count;
    answer **answers;
    size_t answer_chain_count;
};

static bool add_entry(wo_bestiary *b, const wo_sheet_row *row) {
    if (b->count == b->capacity) {
        size_t capacity = b->capacity + b->capacity / 4 + 1024;
        entry *entries = realloc(b->entries, capacity * sizeof *entries);
        if (!entries) {
            return false;
        }
        b->entries = entries;
        b->capacity = capacity;
    }
    uint32_t hash = (uint32_t)wo_word_hash(row->cells[WO_ROLE_NAME].text);
    b->entries[b->count++] = (entry){.start = row->start, .hash = hash};
    return true;
}

/* From the last to the first, so that each chain is in the order of the file. */
static bool link_entries(wo_bestiary *b) {
    b->chain_count = b->count / 2 + 1;
    b->answer_chain_count = WO_MIN(b->chain_count, MOST_ANSWER_CHAINS);
    b->chains = WO_NEW(b->arena, uint32_t, b->chain_count);
    b->answers = WO_NEW(b->arena, answer *, b->answer_chain_count);
    if (!b->chains || !b->answers) {
        return false;
    }
    for (size_t number = b->count; number > 0; number--) {
        uint32_t *first = &b->chains[b->entries[number - 1].hash % b->chain_count];
        b->entries[number - 1].next = *first;
        *first = (uint32_t)number;
    }
    return true;
}

static bool index_rows(wo_bestiary *b, wo_error *error) {
    for (wo_sheet_row row; wo_sheet_next(&b->sheet, &row, error);) {
        if (!*row.cells[WO_ROLE_NAME].text) {
            wo_sheet_remark(&b->sheet, &row.label, "passed over, as it has no name");
        } else if (!add_entry(b, &row)) {
            return wo_fail_memory(error);
        }
    }
    b->sheet.remarks = NULL;
    return wo_ok(error) && (link_entries(b) || wo_fail_memory(error));
}

wo_bestiary *wo_bestiary_read(wo_arena *arena, const char *file, const char *text,
                              wo_remarks *remarks, wo_error *error) {
    wo_bestiary *b = WO_NEW(arena, wo_bestiary, 1);
    if (!b) {
        wo_fail_memory(error);
        return NULL;
    }
    b->arena = arena;
    if (!wo_sheet_open(&b->sheet, file, text, WO_BESTIARY, remarks, error) ||
        !index_rows(b, error)) {
        wo_bestiary_close(b);
        return NULL;
    }
    return b;
}

size_t wo_bestiary_rows(const wo_bestiary *bestiary) {
    return bestiary->count;
}

void wo_bestiary_close(wo_bestiary *bestiary) {
    if (bestiary) {
        wo_sheet_close(&bestiary->sheet);
        free(bestiary->entries);
    }
}

static bool read_entry(wo_bestiary *b, const entry *wanted, wo_sheet_row *row, wo_error *error) {
    wo_csv_seek(&b->sheet.csv, wanted->start);
    return wo_sheet_next(&b->sheet, row, error);
}

static void refuse_unknown(wo_bestiary *b, const wo_node *monster, wo_error *error) {
    wo_nearest nearest = {.typed = monster->text};
    wo_hint hint = {""};
    wo_sheet_row row;
    for (size_t i = 0;
         i < WO_MIN(b->count, MOST_NAMES_COMPARED) && read_entry(b, &b->entries[i], &row, error);
         i++) {
        wo_nearest before = nearest;
        wo_nearest_offer(&nearest, row.cells[WO_ROLE_NAME].text);
        if (nearest.word && (!before.word || nearest.distance < before.distance)) {
            hint = wo_nearest_hint(&nearest); /* now, while the row's text lasts */
        }
    }
    wo_refuse(error, monster->place, "'%.80s' is not in the bestiary %.200s%s", monster->text,
              b->sheet.csv.place.file, hint.text);
}

/* What the rows of one name say in one column. */
typedef struct {
    wo_text text;
    wo_place place; /* its line is 0 until a row has been found */
} finding;

static void compare_row(wo_bestiary *b, wo_sheet_row *row, wo_role role, finding *found,
                        wo_error *error) {
    wo_csv_cell *cell = &row->cells[role];
    if (!wo_sheet_check_row(row, error) ||
        (wo_role_is_number(role) && !wo_settle_number(&b->sheet, role, cell, error))) {
        return;
    }
    if (!found->place.line) {
        wo_text_puts(&found->text, cell->text);
        found->place = cell->place;
    } else if (!wo_same_value(role, wo_text_string(&found->text), cell->text)) {
        wo_refuse(error, cell->place,
                  "the rows for '%.80s' disagree on its %s: line %d has '%.40s' and line %d has "
                  "'%.40s'; rename one of them, or give the unit its own '%s'",
                  row->cells[WO_ROLE_NAME].text, WO_ROLE_WORDS[role].noun, found->place.line,
                  wo_text_string(&found->text), cell->place.line, cell->text,
                  WO_ROLE_WORDS[role].key);
    }
}

/* Reads the next row of this name after `previous`, or the first if that is NULL. */
static const entry *next_named(wo_bestiary *b, const char *name, const entry *previous,
                               wo_sheet_row *row, wo_error *error) {
    uint32_t hash = (uint32_t)wo_word_hash(name);
    uint32_t number = previous ? previous->next : b->chains[hash % b->chain_count];
    while (number && wo_ok(error)) {
        const entry *candidate = &b->entries[number - 1];
        if (candidate->hash == hash && read_entry(b, candidate, row, error) &&
            wo_same_word(row->cells[WO_ROLE_NAME].text, name)) {
            return candidate;
        }
        number = candidate->next;
    }
    return NULL;
}

bool wo_bestiary_has(wo_bestiary *bestiary, const char *name, wo_error *error) {
    wo_sheet_row row;
    return next_named(bestiary, name, NULL, &row, error) != NULL;
}

static finding search(wo_bestiary *b, const char *name, wo_role role, wo_error *error) {
    finding found = {0};
    wo_sheet_row row;
    for (const entry *at = NULL; (at = next_named(b, name, at, &row, error)) != NULL;) {
        compare_row(b, &row, role, &found, error);
    }
    return found;
}

static void check_finding(wo_bestiary *b, const wo_node *monster, wo_role role,
                          const finding *found, wo_error *error) {
    const wo_role_words *words = &WO_ROLE_WORDS[role];
    if (!b->sheet.headings.columns[role].number) {
        wo_refuse(error, monster->place,
                  "'%.80s' has no %s, and the bestiary %.200s has no column headed %s",
                  monster->text, words->noun, b->sheet.csv.place.file, words->advice);
    } else if (!found->place.line) {
        refuse_unknown(b, monster, error);
    } else if (found->text.length == 0) {
        wo_refuse(error, found->place,
                  "the %s of '%.80s' is empty; fill it in, or give the unit its own '%s'",
                  words->noun, monster->text, words->key);
    }
}

static answer *look_up(wo_bestiary *b, const wo_node *monster, wo_role role, wo_error *error) {
    finding found = search(b, monster->text, role, error);
    if (found.text.failed) {
        wo_fail_memory(error);
    } else if (role != WO_ROLE_TAGS) {
        check_finding(b, monster, role, &found, error);
    }
    answer *given = wo_ok(error) ? WO_NEW(b->arena, answer, 1) : NULL;
    if (given) {
        const wo_csv_cell cell = {.text = wo_text_string(&found.text), .place = found.place};
        given->name = wo_arena_copy(b->arena, monster->text, strlen(monster->text));
        given->role = role;
        given->value = *cell.text ? wo_cell_node(b->arena, role, &cell) : NULL;
    }
    wo_text_free(&found.text);
    return !b->arena->failed || wo_fail_memory(error) ? given : NULL;
}

const wo_node *wo_bestiary_find(wo_bestiary *bestiary, const wo_node *monster, wo_role role,
                                wo_error *error) {
    if (role == WO_ROLE_TAGS && !bestiary->sheet.headings.columns[role].number) {
        return NULL;
    }
    answer **chain = &bestiary->answers[wo_word_hash(monster->text) % bestiary->answer_chain_count];
    for (const answer *known = *chain; known; known = known->next) {
        if (known->role == role && wo_same_word(known->name, monster->text)) {
            return known->value;
        }
    }
    answer *given = look_up(bestiary, monster, role, error);
    if (!given) {
        return NULL;
    }
    given->next = *chain;
    *chain = given;
    return given->value;
}

/* The monsters of a JSON list: objects whose keys are headings, in a list or by name, and either
 * bare or under other keys.
 *
 * cJSON keeps no places, so it is given one monster at a time, and this file steps over the
 * brackets and commas between them. That also keeps a large file from becoming one large tree. */
#include <cjson/cJSON.h>
#include <errno.h>
#include <string.h>

#include "sheets/sheets.h"

enum { DEEPEST_MONSTER = 3 }; /* in keys from the top */

typedef struct {
    const char *at, *end;
    wo_place place; /* of `at` */
    wo_monster_list *list;
    wo_text texts[WO_MONSTER_TEXTS];
    size_t rated; /* monsters so far that have a rating, or copy one */
    wo_error *error;
} reader;

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

bool wo_is_json(const char *text) {
    text = skip_spaces(text);
    const char *second = *text ? skip_spaces(text + 1) : text;
    return *text == '[' ? *second == '{' || *second == ']' : *text == '{' && *second == '"';
}

static void move_to(reader *r, const char *to) {
    to = skip_spaces(to);
    r->place = wo_place_after(r->place, r->at, to);
    r->at = to;
}

static bool refuse_syntax(reader *r) {
    return wo_refuse(r->error, r->place,
                     *r->at ? "this is not valid JSON; look for a missing or extra comma, quote or "
                              "bracket here"
                            : "this JSON file stops before its end");
}

static bool accept(reader *r, char mark) {
    bool found = *r->at == mark && wo_ok(r->error);
    move_to(r, r->at + found);
    return found;
}

static bool expect(reader *r, char mark) {
    return accept(r, mark) || refuse_syntax(r);
}

static cJSON *parse_value(reader *r) {
    const char *end = r->at;
    errno = 0; /* cJSON has no other way to tell a lack of memory from a mistake */
    cJSON *value = cJSON_ParseWithLengthOpts(r->at, (size_t)(r->end - r->at) + 1, &end, false);
    if (!value && errno == ENOMEM) {
        wo_fail_memory(r->error);
    }
    move_to(r, end);
    if (!value) {
        refuse_syntax(r);
    }
    return value;
}

/* Gives each role the value under its best heading, or NULL. */
static void pick_values(const reader *r, const cJSON *object, const cJSON *values[WO_ROLES + 1]) {
    wo_headings headings = r->list->sheet.headings;
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next) {
        if (!cJSON_IsNull(item)) {
            wo_headings_add(&headings, item->string);
            values[wo_headings_role(&headings, headings.width)] = item;
        }
    }
}

/* As a cell would have it. An object such as {"cr": "3", "lair": "4"} has its value under a
 * heading again. */
static void write_value(const reader *r, const cJSON *value, wo_role role, wo_text *text) {
    char digits[64];
    if (!value) {
        return;
    }
    if (cJSON_IsString(value)) {
        wo_text_puts(text, value->valuestring);
    } else if (cJSON_IsNumber(value) &&
               cJSON_PrintPreallocated((cJSON *)value, digits, sizeof digits, false)) {
        wo_text_puts(text, digits);
    } else if (cJSON_IsObject(value)) {
        const cJSON *values[WO_ROLES + 1] = {0};
        pick_values(r, value, values);
        write_value(r, values[role], role, text);
    } else if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next) {
            write_value(r, item, role, text);
            wo_text_puts(text, item->next ? "; " : "");
        }
    }
}

/* A monster's values, each NULL if it has none. */
typedef struct {
    const cJSON *values[WO_MONSTER_TEXTS];
    bool is_rated;
} monster;

static monster monster_in(const reader *r, const cJSON *object, const cJSON *key) {
    const cJSON *fields = cJSON_GetObjectItem(object, "fields"); /* as in Open5e's own files */
    const cJSON *copy = cJSON_GetObjectItem(object, "_copy");
    const cJSON *own[WO_ROLES + 1] = {0};
    pick_values(r, cJSON_IsObject(fields) ? fields : object, own);
    return (monster){{own[WO_ROLE_NAME] ? own[WO_ROLE_NAME] : key, own[WO_ROLE_RATING],
                      own[WO_ROLE_LIST], cJSON_GetObjectItem(object, "source"),
                      cJSON_GetObjectItem(copy, "name"), cJSON_GetObjectItem(copy, "source")},
                     own[WO_ROLE_RATING] || copy};
}

static void take_monster(reader *r, const monster *m, wo_place place) {
    static const wo_role ROLES[WO_MONSTER_TEXTS] = {
        [WO_MONSTER_RATING] = WO_ROLE_RATING, [WO_MONSTER_LIST] = WO_ROLE_LIST};
    const char *texts[WO_MONSTER_TEXTS];
    for (size_t i = 0; i < WO_MONSTER_TEXTS; i++) {
        wo_text *text = &r->texts[i];
        text->length = 0;
        wo_text_puts(text, "");
        write_value(r, m->values[i], ROLES[i], text);
        if (text->failed) {
            wo_blame_memory(r->error);
            return;
        }
        wo_utf8_sanitize(text->bytes, text->length);
        texts[i] = wo_utf8_trim(text->bytes);
    }
    r->rated += m->is_rated && *texts[WO_MONSTER_NAME];
    wo_monster_list_add(r->list, texts,
                        &(wo_sheet_cell){.line = place.line, .column = place.column});
}

/* After its '['. Other lists have names too, such as those of sources and of actions, so only the
 * first list of monsters may have some without a rating. */
static void read_list(reader *r, int depth) {
    bool takes_unrated = r->rated == 0 && depth <= 1;
    if (accept(r, ']')) {
        return;
    }
    do {
        wo_place place = r->place;
        cJSON *item = parse_value(r);
        monster m = cJSON_IsObject(item) ? monster_in(r, item, NULL) : (monster){0};
        if (m.values[WO_MONSTER_NAME] && (m.is_rated || takes_unrated)) {
            take_monster(r, &m, place);
        }
        cJSON_Delete(item);
    } while (accept(r, ',') && *r->at != ']'); /* some published lists end with a comma */
    expect(r, ']');
}

static bool has_plain_value(const cJSON *object) {
    const cJSON *item = object->child;
    while (item && (cJSON_IsObject(item) || cJSON_IsArray(item))) {
        item = item->next;
    }
    return item != NULL;
}

static void read_keys(reader *r, int depth);

/* An object under a key is the monster of that name, or else a group of monsters. */
static void read_object(reader *r, const cJSON *key, wo_place place, int depth) {
    const char *start = r->at;
    wo_place start_place = r->place;
    cJSON *object = parse_value(r);
    if (!object || !object->child) {
        cJSON_Delete(object);
        return;
    }
    monster m = monster_in(r, object, key);
    size_t rated_before = r->rated;
    if (!m.is_rated && depth < DEEPEST_MONSTER) {
        r->at = start;
        r->place = start_place;
        expect(r, '{');
        read_keys(r, depth);
    }
    if (m.is_rated || (depth == 1 && r->rated == rated_before && has_plain_value(object) &&
                       *key->valuestring != '_')) {
        take_monster(r, &m, place);
    }
    cJSON_Delete(object);
}

/* After its '{'. */
static void read_keys(reader *r, int depth) {
    do {
        wo_place place = r->place;
        cJSON *key = *r->at == '"' || refuse_syntax(r) ? parse_value(r) : NULL;
        if (expect(r, ':') && accept(r, '[')) {
            read_list(r, depth + 1);
        } else if (key && wo_ok(r->error) && *r->at == '{') {
            read_object(r, key, place, depth + 1);
        } else if (wo_ok(r->error)) {
            cJSON_Delete(parse_value(r));
        }
        cJSON_Delete(key);
    } while (accept(r, ','));
    expect(r, '}');
}

void wo_read_json_monsters(wo_monster_list *list, const char *text, wo_error *error) {
    reader r = {
        text, text + strlen(text), {list->sheet.csv.place.file, 1, 1}, list, .error = error};
    move_to(&r, text);
    if (accept(&r, '[')) {
        read_list(&r, 0);
    } else if (expect(&r, '{')) {
        read_keys(&r, 0);
    }
    if (*r.at) {
        refuse_syntax(&r);
    }
    for (size_t i = 0; i < WO_MONSTER_TEXTS; i++) {
        wo_text_free(&r.texts[i]);
    }
}

/* cJSON keeps no places, so it is given one monster at a time, and this file steps over the
 * brackets and commas between them. That also keeps a large file from becoming one large tree. */
#include "sheets/json.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <string.h>

#include "base/base.h"

typedef struct {
    const char *at, *end;
    wo_place place; /* of `at` */
    wo_headings wanted;
    wo_take_row *take;
    void *context;
    wo_text texts[WO_ROLES];
    size_t rated; /* monsters so far that have a rating */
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
    wo_headings headings = r->wanted;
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

static void take_monster(reader *r, const cJSON *object, wo_place place) {
    const cJSON *fields = cJSON_GetObjectItem(object, "fields"); /* as in Open5e's own files */
    const cJSON *values[WO_ROLES + 1] = {0};
    pick_values(r, cJSON_IsObject(fields) ? fields : object, values);
    wo_sheet_row row = {.position = WO_BELOW_HEADINGS};
    for (wo_role role = WO_ROLE_NAME; role <= WO_ROLE_LIST; role++) {
        wo_text *text = &r->texts[role];
        text->length = 0;
        wo_text_puts(text, "");
        write_value(r, values[role], role, text);
        if (text->failed) {
            wo_fail_memory(r->error);
            return;
        }
        wo_utf8_sanitize(text->bytes, text->length);
        row.cells[role] = (wo_sheet_cell){
            .text = wo_utf8_trim(text->bytes), .line = place.line, .column = place.column};
    }
    r->rated += values[WO_ROLE_NAME] && values[WO_ROLE_RATING];
    r->take(r->context, &row);
}

/* After its '['. */
static void read_list(reader *r) {
    if (accept(r, ']')) {
        return;
    }
    do {
        wo_place place = r->place;
        cJSON *item = parse_value(r);
        if (cJSON_IsObject(item)) {
            take_monster(r, item, place);
        }
        cJSON_Delete(item);
    } while (accept(r, ','));
    expect(r, ']');
}

/* After its '{'. Lists that follow the monsters, such as of their sources, are passed over. */
static void read_keys(reader *r) {
    do {
        cJSON_Delete(parse_value(r));
        if (expect(r, ':') && !r->rated && accept(r, '[')) {
            read_list(r);
        } else if (wo_ok(r->error)) {
            cJSON_Delete(parse_value(r));
        }
    } while (accept(r, ','));
    expect(r, '}');
}

bool wo_read_json_monsters(const char *file, const char *text, const wo_columns *wanted,
                           wo_take_row *take, void *context, wo_error *error) {
    const wo_place start = {file, 1, 1};
    reader r = {.at = text,
                .end = text + strlen(text),
                .place = start,
                .wanted = {.kind = WO_BESTIARY, .wanted = wanted},
                .take = take,
                .context = context,
                .error = error};
    move_to(&r, text);
    if (accept(&r, '[')) {
        read_list(&r);
    } else if (expect(&r, '{')) {
        read_keys(&r);
    }
    if (*r.at) {
        refuse_syntax(&r);
    }
    for (wo_role role = WO_ROLE_NAME; role < WO_ROLES; role++) {
        wo_text_free(&r.texts[role]);
    }
    return wo_ok(error);
}

#include "input/yaml.h"

#include <string.h>
#include <yaml.h>

#include "base/limits.h"
#include "base/name_index.h"
#include "base/words.h"

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    wo_arena *arena;
    wo_error *error;
    const char *name, *text;
    size_t size;
    bool has_lines;
} builder;

static wo_place place_at(const builder *b, size_t line, size_t column) {
    return b->has_lines ? (wo_place){b->name, (int)line + 1, (int)column + 1}
                        : (wo_place){.file = b->name};
}

static wo_place place_of_mark(const builder *b, yaml_mark_t mark) {
    return place_at(b, mark.line, mark.column);
}

static wo_place place_of_byte(const builder *b, size_t offset) {
    size_t line = 0;
    size_t column = 0;
    for (size_t i = 0; i < offset && i < b->size; i++) {
        line += b->text[i] == '\n';
        column = b->text[i] == '\n' ? 0 : column + (((unsigned char)b->text[i] & 0xC0) != 0x80);
    }
    return place_at(b, line, column);
}

/* What is often really wrong with a line that was typed or pasted in a hurry, or NULL. */
static const char *likely_slip(const builder *b, size_t line) {
    const char *start = b->text;
    for (; line > 0 && strchr(start, '\n'); line--) {
        start = strchr(start, '\n') + 1;
    }
    start += strspn(start, " ");
    const char *odd_space = strstr(start, "\xC2\xA0");
    if (odd_space && odd_space < start + strcspn(start, "\n") &&
        (odd_space == start || odd_space[-1] == ':')) {
        return "this line has a no-break space, as text pasted from a page may; type plain spaces";
    }
    if (*start == '`') {
        return "this line of backticks is not part of a scenario; delete it";
    }
    return *start == '\t' ? "this line is indented with a tab; use spaces" : NULL;
}

/* libyaml's messages are for programmers. */
static const char *plain_words(const char *problem) {
    static const struct {
        const char *theirs, *ours;
    } WORDING[] = {
        {"mapping values are not allowed",
         "a ':' cannot stand here; line this key up with its neighbours, put a space after the "
         "':' on the line above, or put quotes round text that has a ':' in it"},
        {"could not find expected ':'", "this key needs a ':' and a space after it"},
        {"did not find expected key", "this does not line up with the keys above it; check the "
                                      "indentation, brackets and quotes"},
        {"did not find expected ',' or '}'", "a ',' or a closing '}' is missing"},
        {"did not find expected ',' or ']'", "a ',' or a closing ']' is missing"},
        {"did not find expected '-'", "this does not line up with the list above it"},
        {"did not find expected node content", "a value or a closing bracket is missing"},
        {"found unexpected end of stream", "this quote is never closed"},
        {"found unexpected ':'", "a ':' needs a space after it"},
        {"cannot start any token", "text that starts with this character needs quotes round it"},
        {"alphabetic or numeric character", "text that starts with '*' or '&' needs quotes"},
    };
    for (size_t i = 0; i < WO_COUNT(WORDING); i++) {
        if (strstr(problem, WORDING[i].theirs)) {
            return WORDING[i].ours;
        }
    }
    return problem;
}

static bool explain_failure(builder *b) {
    const yaml_parser_t *parser = &b->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        return wo_fail_memory(b->error);
    }
    if (parser->error == YAML_READER_ERROR) {
        return wo_refuse(b->error, place_of_byte(b, parser->problem_offset),
                         "this is not plain UTF-8 text (%s); save the file as UTF-8",
                         parser->problem);
    }
    bool opened_earlier =
        parser->context &&
        (strstr(parser->context, "simple key") || strstr(parser->context, "quoted scalar") ||
         strstr(parser->context, "flow mapping") || strstr(parser->context, "flow sequence"));
    yaml_mark_t mark = opened_earlier ? parser->context_mark : parser->problem_mark;
    const yaml_mark_t suspects[] = {parser->problem_mark, mark};
    for (size_t i = 0; i < WO_COUNT(suspects); i++) {
        const char *slip = likely_slip(b, suspects[i].line);
        if (slip) {
            return wo_refuse(b->error, place_of_mark(b, suspects[i]), "%s", slip);
        }
    }
    return wo_refuse(b->error, place_of_mark(b, mark), "%s", plain_words(parser->problem));
}

static bool advance(builder *b) {
    yaml_event_delete(&b->event);
    return yaml_parser_parse(&b->parser, &b->event) || explain_failure(b);
}

static bool is_digits(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

static bool ends_in_digit(const wo_node *node) {
    size_t length = strlen(node->text);
    return length > 0 && is_digits(node->text + length - 1);
}

/* In {count: 1,000} the comma ends the value, and 000 becomes a key with nothing after it. */
static bool check_split_number(builder *b, const wo_node *map, const wo_node *key,
                               const wo_node *value) {
    const wo_node *before = map->count ? map->entries[map->count - 1].value : NULL;
    if (!before || !ends_in_digit(before) || !is_digits(key->text) ||
        value->kind != WO_NODE_EMPTY) {
        return true;
    }
    return wo_refuse(b->error, before->place,
                     "inside { } a comma splits %.40s,%.40s in two; put the number in quotes, or "
                     "write it without a comma, as in 1000 or 0.5",
                     before->text, key->text);
}

static bool check_repeated_keys(builder *b, const wo_node *map) {
    wo_name_index seen;
    if (!wo_name_index_init(&seen, b->arena, map->count)) {
        return wo_fail_memory(b->error);
    }
    for (size_t i = 0; i < map->count; i++) {
        const wo_node *key = map->entries[i].key;
        wo_name_slot *slot = wo_name_index_slot(&seen, key->text);
        if (slot->name) {
            return wo_refuse(b->error, key->place, "'%.80s' is repeated; it is first on line %d",
                             key->text, WO_MAX(map->entries[slot->value].key->place.line, 1));
        }
        *slot = (wo_name_slot){key->text, i};
    }
    return true;
}

static wo_node *build_scalar(builder *b, wo_place place) {
    static const char *const NULLS[] = {"null", "~", NULL};
    wo_node *node = wo_node_text(b->arena, (const char *)b->event.data.scalar.value,
                                 b->event.data.scalar.length, place);
    if (!node) {
        wo_fail_memory(b->error);
    } else if (!*node->text) {
        node->kind = WO_NODE_EMPTY;
    } else if (b->event.data.scalar.plain_implicit && wo_word_find(NULLS, node->text) >= 0) {
        node->kind = WO_NODE_NULL;
    }
    return node;
}

static wo_node *build_node(builder *b, int depth);

static bool build_entry(builder *b, wo_node *parent, int depth) {
    const wo_node *key = NULL;
    if (parent->kind == WO_NODE_MAP) {
        key = build_node(b, depth);
        if (!key || !advance(b)) {
            return false;
        }
        if (!*key->text) {
            return wo_refuse(b->error, key->place, "a key or a name is missing here");
        }
    }
    const wo_node *value = build_node(b, depth);
    if (!value || (key && !check_split_number(b, parent, key, value))) {
        return false;
    }
    return wo_node_add(b->arena, parent, key, value) || wo_fail_memory(b->error);
}

static wo_node *build_collection(builder *b, wo_node_kind kind, wo_place place, int depth) {
    if (depth > WO_MAX_DEPTH) {
        wo_refuse(b->error, place, "this is nested more than %d deep", WO_MAX_DEPTH);
        return NULL;
    }
    wo_node *node = wo_node_new(b->arena, kind, place);
    if (!node) {
        wo_fail_memory(b->error);
        return NULL;
    }
    while (advance(b)) {
        if (b->event.type == YAML_MAPPING_END_EVENT || b->event.type == YAML_SEQUENCE_END_EVENT) {
            return kind == WO_NODE_LIST || check_repeated_keys(b, node) ? node : NULL;
        }
        if (!build_entry(b, node, depth + 1)) {
            break;
        }
    }
    return NULL;
}

/* Builds the node that starts at the current event, and stops on its last event. */
static wo_node *build_node(builder *b, int depth) {
    wo_place place = place_of_mark(b, b->event.start_mark);
    switch (b->event.type) {
    case YAML_SCALAR_EVENT:
        return build_scalar(b, place);
    case YAML_MAPPING_START_EVENT:
        return build_collection(b, WO_NODE_MAP, place, depth);
    case YAML_SEQUENCE_START_EVENT:
        return build_collection(b, WO_NODE_LIST, place, depth);
    default:
        wo_refuse(b->error, place,
                  "YAML aliases (*name) are not supported; write the value out, or put quotes "
                  "round a name that starts with '*'");
        return NULL;
    }
}

/* The one document that has something in it. */
static const wo_node *build_stream(builder *b) {
    const wo_node *root = NULL;
    while (advance(b) && b->event.type != YAML_STREAM_END_EVENT) {
        if (b->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        const wo_node *document = advance(b) ? build_node(b, 1) : NULL;
        if (!document) {
            return NULL;
        }
        if (document->kind == WO_NODE_EMPTY) {
            continue;
        }
        if (root) {
            wo_refuse(b->error, document->place,
                      "a second document starts here, after '---'; a file holds one scenario");
            return NULL;
        }
        root = document;
    }
    if (!root && !(root = wo_node_new(b->arena, WO_NODE_EMPTY, place_at(b, 0, 0)))) {
        wo_fail_memory(b->error);
    }
    return wo_ok(b->error) ? root : NULL;
}

static const wo_node *parse(builder *b) {
    if (!yaml_parser_initialize(&b->parser)) {
        wo_fail_memory(b->error);
        return NULL;
    }
    yaml_parser_set_input_string(&b->parser, (const unsigned char *)b->text, b->size);
    const wo_node *root = build_stream(b);
    yaml_event_delete(&b->event);
    yaml_parser_delete(&b->parser);
    return root;
}

const wo_node *wo_yaml_parse_file(wo_arena *arena, const char *name, const char *text, size_t size,
                                  wo_error *error) {
    builder b = {.arena = arena,
                 .error = error,
                 .name = name,
                 .text = text,
                 .size = size,
                 .has_lines = true};
    return parse(&b);
}

const wo_node *wo_yaml_parse_value(wo_arena *arena, const char *origin, const char *text,
                                   wo_error *error) {
    builder b = {
        .arena = arena, .error = error, .name = origin, .text = text, .size = strlen(text)};
    return parse(&b);
}

#include "input/input.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    wo_arena *arena;
    wo_error *error;
    const char *name, *text;
    size_t size;
    bool has_lines;
    bool has_padding;    /* from join_surrogates */
    yaml_mark_t reached; /* its `index` counts bytes, which libyaml's own does not */
} builder;

/* The bytes in the line break that `text` starts with, or 0. */
static size_t break_length(const char *text) {
    static const char *const BREAKS[] = {"\n", "\r\n", "\r", "\xC2\x85", "\u2028", "\u2029"};
    for (size_t i = 0; i < WO_COUNT(BREAKS) && (*text < ' ' || *text > '~'); i++) {
        if (!strncmp(text, BREAKS[i], strlen(BREAKS[i]))) {
            return strlen(BREAKS[i]);
        }
    }
    return 0;
}

static void pass_character(builder *b) {
    yaml_mark_t *at = &b->reached;
    size_t length = break_length(b->text + at->index);
    at->line += length > 0;
    at->column = length ? 0 : at->column + 1;
    at->index += length ? length : 1;
    while (((unsigned char)b->text[at->index] & 0xC0) == 0x80) {
        at->index++;
    }
}

/* The marks of a text are asked for in order. */
static uint32_t byte_of_mark(builder *b, yaml_mark_t mark) {
    const yaml_mark_t *at = &b->reached;
    while (at->index < b->size &&
           (at->line < mark.line || (at->line == mark.line && at->column < mark.column))) {
        pass_character(b);
    }
    return (uint32_t)at->index;
}

static wo_place place_at(const builder *b, size_t line, size_t column) {
    return b->has_lines ? (wo_place){b->name, (int)line + 1, (int)column + 1}
                        : (wo_place){.file = b->name};
}

static wo_place place_of_mark(const builder *b, yaml_mark_t mark) {
    return place_at(b, mark.line, mark.column);
}

static wo_place place_of_byte(builder *b, size_t offset) {
    while (b->reached.index < WO_MIN(offset, b->size)) {
        pass_character(b);
    }
    return place_of_mark(b, b->reached);
}

static const char LEADING_LABEL[] = "text that starts with '!' or '&' needs quotes round it";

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
    const char *comment = strstr(start, " #");
    if (comment && comment < start + strcspn(start, ":\n") && start[strcspn(start, ":\n")] == ':' &&
        *start != '#' && *start != '-') {
        return "a '#' after a space starts a comment; put quotes round a name that has one";
    }
    if (*start == '`') {
        return "this line of backticks is not part of a scenario; delete it";
    }
    if (*start == '!' || *start == '&') {
        return LEADING_LABEL;
    }
    return *start == '\t' ? "this line is indented with a tab; use spaces" : NULL;
}

/* libyaml's messages are for programmers. */
static const char *plain_words(const char *problem) {
    static const char BACKSLASH[] = "inside double quotes a '\\' has a special meaning; use single "
                                    "quotes, or write '/' between folders";
    static const char LEADING_SIGN[] = "text that starts with this character needs quotes round it";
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
        {"cannot start any token", LEADING_SIGN},
        {"tag", LEADING_SIGN},
        {"did not find expected whitespace", LEADING_SIGN},
        {"did not find expected comment", LEADING_SIGN},
        {"directive", LEADING_SIGN},
        {"Unicode character escape", "this escape is half of an emoji, or no character at all"},
        {"escape", BACKSLASH},
        {"hexdecimal", BACKSLASH},
        {"found unexpected document indicator", "this quote is never closed"},
        {"entries are not allowed", "a '-' starts an item of a list, on a line of its own; put "
                                    "quotes round text that starts with one"},
        {"alphabetic or numeric character", "text that starts with '*' or '&' needs quotes"},
    };
    for (size_t i = 0; i < WO_COUNT(WORDING); i++) {
        if (strstr(problem, WORDING[i].theirs)) {
            return WORDING[i].ours;
        }
    }
    return "this cannot be read; check the indentation, brackets and quotes around it";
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
    const yaml_mark_t suspects[] = {
        parser->problem_mark, mark, {.line = mark.line - (mark.line > 0)}};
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
    wo_index seen = {.arena = b->arena};
    for (size_t i = 0; i < map->count; i++) {
        const wo_node *key = map->entries[i].key;
        size_t first = wo_index_add_name(&seen, key->text, i);
        if (first != i) {
            return wo_refuse(b->error, key->place, "'%.80s' is repeated; it is first on line %d",
                             key->text, WO_MAX(map->entries[first].key->place.line, 1));
        }
    }
    return !b->arena->failed || wo_blame_memory(b->error);
}

static const char *tag_of(const yaml_event_t *event) {
    const yaml_char_t *tag =
        event->type == YAML_SCALAR_EVENT           ? event->data.scalar.tag
        : event->type == YAML_MAPPING_START_EVENT  ? event->data.mapping_start.tag
        : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.tag
                                                   : NULL;
    return tag ? (const char *)tag : "";
}

/* YAML takes a first word that starts with '!' or '&' for a label, and the text would lose it.
 * A label that ends in a colon was the whole of a key, as in `!Xhosa: 700`. */
static bool has_lost_a_word(const yaml_event_t *event) {
    const char *tag = tag_of(event);
    if (*tag == '!' && tag[strlen(tag) - 1] == ':') {
        return true;
    }
    return event->type == YAML_SCALAR_EVENT && (event->data.scalar.anchor || *tag == '!') &&
           event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           !is_digits((const char *)event->data.scalar.value);
}

static size_t drop_zeros(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        text[kept] = text[i];
        kept += text[i] != '\0';
    }
    return kept;
}

static wo_node *build_scalar(builder *b, wo_place place) {
    static const char *const NULLS[] = {"null", "~", NULL};
    char *text = (char *)b->event.data.scalar.value;
    size_t length = b->event.data.scalar.length;
    wo_node *node =
        wo_node_text(b->arena, text, b->has_padding ? drop_zeros(text, length) : length, place);
    if (!node) {
        wo_fail_memory(b->error);
        return NULL;
    }
    node->start = byte_of_mark(b, b->event.start_mark);
    node->end = byte_of_mark(b, b->event.end_mark);
    while (node->end > node->start && strchr(" \t\r\n", b->text[node->end - 1])) {
        node->end--; /* a block of text takes in the blank lines after it */
    }
    if (!*node->text) {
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
    if (!wo_node_add(b->arena, parent, key, value)) {
        return wo_fail_memory(b->error);
    }
    parent->end = value->end;
    return true;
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
    node->start = byte_of_mark(b, b->event.start_mark);
    node->in_brackets = kind == WO_NODE_MAP
                            ? b->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                            : b->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    while (advance(b)) {
        if (b->event.type == YAML_MAPPING_END_EVENT || b->event.type == YAML_SEQUENCE_END_EVENT) {
            if (node->in_brackets && b->event.end_mark.index > b->event.start_mark.index) {
                node->end = byte_of_mark(b, b->event.end_mark);
            }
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
    if (has_lost_a_word(&b->event)) {
        wo_refuse(b->error, place, "%s", LEADING_LABEL);
        return NULL;
    }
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

/* The ten bits that an escape such as \ud83d gives, if it is one of the 1,024 from `first`. */
static long surrogate_bits(const char *text, long first) {
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    long bits = strtol((char[]){text[2], text[3], text[4], text[5], '\0'}, NULL, 16) - first;
    return bits < 1024 ? bits : -1;
}

/* JSON escapes an emoji as two halves, \ud83d\udc09, which libyaml refuses. It is given a copy of
 * the text with \U0001F409\0 for them. That has the same length, so every place stays right. */
static const char *join_surrogates(builder *b) {
    enum { PAIR_LENGTH = 12 };
    char *copy = NULL;
    bool in_quotes = false;
    for (const char *at = b->text; (at = strpbrk(at, "\"\\\n")) != NULL && at[1]; at++) {
        in_quotes = *at == '"' ? !in_quotes : in_quotes && *at != '\n';
        long high = in_quotes ? surrogate_bits(at, 0xD800) : -1;
        long low = high >= 0 ? surrogate_bits(at + PAIR_LENGTH / 2, 0xDC00) : -1;
        if (low >= 0 && !copy && (copy = WO_NEW(b->arena, char, b->size + 1)) != NULL) {
            memcpy(copy, b->text, b->size);
        }
        if (low >= 0 && copy) {
            char whole[2 * PAIR_LENGTH];
            snprintf(whole, sizeof whole, "\\U%08lX\\0", 0x10000 + (high << 10) + low);
            memcpy(copy + (at - b->text), whole, PAIR_LENGTH);
        }
        at += in_quotes && *at == '\\';
    }
    b->has_padding = copy != NULL;
    return copy ? copy : b->text;
}

static const wo_node *parse(builder *b) {
    if (!yaml_parser_initialize(&b->parser)) {
        wo_fail_memory(b->error);
        return NULL;
    }
    b->reached.index = strncmp(b->text, WO_BYTE_ORDER_MARK, 3) ? 0 : 3;
    yaml_parser_set_input_string(&b->parser, (const unsigned char *)join_surrogates(b), b->size);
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

/* libyaml reads UTF-16 too, and its first event says which it found. */
static bool is_utf16(const char *bytes, size_t size) {
    yaml_parser_t parser;
    yaml_event_t event = {0};
    if (!yaml_parser_initialize(&parser)) {
        return false;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, WO_MIN(size, 4));
    bool found = yaml_parser_parse(&parser, &event) &&
                 event.data.stream_start.encoding != YAML_UTF8_ENCODING;
    yaml_event_delete(&event);
    yaml_parser_delete(&parser);
    return found;
}

static const char *from_utf16(wo_arena *arena, const char *bytes, size_t *size) {
    size_t unread = *size;
    size_t room = 2 * *size;
    char *text = WO_NEW(arena, char, room + 1);
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool is_open = (intptr_t)converter != -1;
    bool converted = text && is_open &&
                     iconv(converter, &(char *){(char *)bytes}, &unread, &end, &room) != (size_t)-1;
    if (is_open) {
        iconv_close(converter);
    }
    *size = converted ? (size_t)(end - text) : 0;
    return converted ? text : NULL;
}

const char *wo_yaml_text(wo_arena *arena, const char *name, const char *bytes, size_t *size,
                         wo_error *error) {
    const char *text = is_utf16(bytes, *size) ? from_utf16(arena, bytes, size)
                                              : wo_arena_copy(arena, bytes, *size);
    if (arena->failed) {
        wo_blame_memory(error);
    } else if (!text) {
        wo_refuse(error, (wo_place){.file = name}, "save the file as UTF-8");
    }
    return arena->failed ? NULL : text;
}

/* A tree as YAML text, and a change as PATH=VALUE. */
#include "input/input.h"

#include <string.h>

enum { LONGEST_INLINE = 64 };

static bool is_collection(const wo_node *node) {
    return node->kind == WO_NODE_MAP || node->kind == WO_NODE_LIST;
}

bool wo_entry_stands(const wo_entry *entry) {
    const wo_node *value = entry->value;
    if (!entry->presumed || value->kind != WO_NODE_MAP) {
        return !wo_node_is_removal(value);
    }
    for (size_t i = 0; i < value->count; i++) {
        if (wo_entry_stands(&value->entries[i])) {
            return true;
        }
    }
    return false;
}

static bool needs_quotes(const char *text) {
    static const char *const NULLS[] = {"null", "~", NULL};
    bool is_negative = text[0] == '-' && text[1] && strchr("0123456789.", text[1]);
    return !*text || (strchr("-?!&*|>'\"%@`#", *text) && !is_negative) ||
           strpbrk(text, ":,[]{}?") || strstr(text, " #") || !strncmp(text, "...", 3) ||
           wo_word_find(NULLS, text) >= 0;
}

void wo_spell_text(wo_text *out, const char *text) {
    if (!needs_quotes(text)) {
        wo_text_puts(out, text);
        return;
    }
    wo_text_puts(out, "\"");
    for (; *text; text++) {
        wo_text_puts(out, strchr("\"\\", *text) ? "\\" : "");
        wo_text_append(out, text, 1);
    }
    wo_text_puts(out, "\"");
}

void wo_spell_inline(wo_text *out, const wo_node *node) {
    if (node->kind == WO_NODE_NULL) {
        wo_text_puts(out, "null");
        return;
    }
    if (!is_collection(node)) {
        wo_spell_text(out, node->text);
        return;
    }
    const char *separator = "";
    wo_text_puts(out, node->kind == WO_NODE_MAP ? "{" : "[");
    for (const wo_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (!wo_entry_stands(entry)) {
            continue;
        }
        wo_text_puts(out, separator);
        separator = ", ";
        if (entry->key) {
            wo_spell_text(out, entry->key->text);
            wo_text_puts(out, ": ");
        }
        wo_spell_inline(out, entry->value);
    }
    wo_text_puts(out, node->kind == WO_NODE_MAP ? "}" : "]");
}

const char *wo_spelt_inline(wo_arena *arena, const wo_node *node) {
    wo_text text = {0};
    wo_spell_inline(&text, node);
    return wo_arena_take(arena, &text);
}

static bool holds_a_map(const wo_node *node) {
    for (size_t i = 0; i < node->count; i++) {
        const wo_entry *entry = &node->entries[i];
        if (wo_entry_stands(entry) &&
            (entry->value->kind == WO_NODE_MAP || holds_a_map(entry->value))) {
            return true;
        }
    }
    return false;
}

static bool fits_on_its_line(wo_text *out, const wo_node *node) {
    if (holds_a_map(node)) {
        return false;
    }
    wo_text line = {0};
    wo_spell_inline(&line, node);
    bool fits = node->count == 0 || line.length <= LONGEST_INLINE;
    out->failed |= line.failed;
    wo_text_free(&line);
    return fits;
}

static void spell_lines(wo_text *out, const wo_node *node, int column, const char *line_break,
                        bool starts_beside_dash) {
    for (const wo_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (wo_entry_stands(entry)) {
            wo_text_printf(out, "%s%*s", starts_beside_dash ? "" : line_break,
                           starts_beside_dash ? 1 : column, "");
            wo_spell_entry(out, entry, column, line_break);
            starts_beside_dash = false;
        }
    }
}

void wo_spell_value(wo_text *out, const wo_node *node, int column, const char *line_break) {
    bool is_item = out->length > 0 && wo_text_string(out)[out->length - 1] == '-';
    if (fits_on_its_line(out, node) || (is_item && node->kind == WO_NODE_LIST)) {
        wo_text_puts(out, " ");
        wo_spell_inline(out, node);
    } else {
        spell_lines(out, node, column + WO_INDENT, line_break, is_item);
    }
}

void wo_spell_entry(wo_text *out, const wo_entry *entry, int column, const char *line_break) {
    if (entry->key) {
        wo_spell_text(out, entry->key->text);
    }
    wo_text_puts(out, entry->key ? ":" : "-");
    wo_spell_value(out, entry->value, column, line_break);
}

/* ---- PATH=VALUE ---- */

const char *wo_change_text(wo_arena *arena, const char *path, const char *value) {
    const char *quote = strchr(path, '=') || *path == '"' ? "\"" : "";
    return wo_arena_printf(arena, "%s%s%s=%s", quote, path, quote, value);
}

bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error) {
    const char *unquote = *text == '"' ? strstr(text + 1, "\"=") : NULL;
    const char *equals = unquote ? unquote + 1 : strchr(text, '=');
    change->origin = wo_arena_printf(arena, "%s %.200s", option, text);
    if (!equals || equals == text) {
        return wo_refuse(error, (wo_place){.file = change->origin},
                         "write a PATH, '=' and a value, such as Horde.general.tactics=4");
    }
    change->path = unquote ? wo_clean_text(arena, text + 1, (size_t)(unquote - text - 1))
                           : wo_clean_text(arena, text, (size_t)(equals - text));
    change->value = wo_arena_copy(arena, equals + 1, strlen(equals + 1));
    return !arena->failed || wo_blame_memory(error);
}

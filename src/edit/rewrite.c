#include "edit/edit.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    const char *line_break;
    wo_arena arena;
    wo_text out;
    wo_text comments; /* of what is gone, a line each, until there is a place for them */
} rewriter;

/* ---- Finding the way in the old text. No position given here is inside a scalar. ---- */

static size_t line_end(const rewriter *r, size_t at) {
    return at + strcspn(r->text + at, "\r\n");
}

/* The next byte that is neither white space nor part of a comment. */
static size_t next_token(const rewriter *r, size_t at) {
    while (r->text[at += strspn(r->text + at, " \t\r\n")] == '#') {
        at = line_end(r, at);
    }
    return at;
}

static size_t start_of(const wo_entry *entry) {
    return entry->key ? entry->key->start : entry->value->start;
}

/* Just past the ':' of a key. */
static size_t after_key(const rewriter *r, const wo_node *key) {
    size_t colon = next_token(r, key->end);
    return r->text[colon] == ':' ? colon + 1 : key->end;
}

/* The old entry that the changed collection's entry at `index` comes from, or NULL if it is new. */
static const wo_entry *source_of(const wo_node *old, const wo_node *changed, size_t index) {
    const wo_entry *entry = &changed->entries[index];
    const wo_node *mark = entry->key ? entry->key : entry->value;
    size_t low = 0;
    for (size_t high = old->count; low < high;) {
        size_t middle = (low + high) / 2;
        bool is_before = start_of(&old->entries[middle]) < mark->start;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    if (mark->place.file == old->place.file && low < old->count &&
        start_of(&old->entries[low]) == mark->start) {
        return &old->entries[low];
    }
    return !entry->key && old->count == changed->count ? &old->entries[index] : NULL;
}

static bool has_entries(const wo_node *node) {
    for (size_t i = 0; i < node->count; i++) {
        if (wo_entry_stands(&node->entries[i])) {
            return true;
        }
    }
    return false;
}

/* Whether `changed` is a copy of the collection `old` whose entries can be changed one by one. */
static bool is_revised(const rewriter *r, const wo_node *old, const wo_node *changed) {
    bool lacks_braces = old->in_brackets && !strchr("{[", r->text[old->start]); /* as in [a: 1] */
    return changed->kind == old->kind && changed->place.file == old->place.file &&
           changed->start == old->start && old->count > 0 && has_entries(changed) && !lacks_braces;
}

/* A list that is set to its own items in another order becomes a copy of the old one with the old
 * items moved, so that their comments go with them. Any other value comes back as it is. */
static const wo_node *as_reordering(rewriter *r, const wo_node *old, const wo_node *value) {
    if (old->kind != WO_NODE_LIST || value->kind != WO_NODE_LIST || value->count != old->count ||
        is_revised(r, old, value)) {
        return value;
    }
    wo_node *list = wo_node_copy(&r->arena, old);
    for (size_t i = 0; list && i < list->count; i++) {
        size_t same = i;
        while (same < list->count &&
               !wo_same_tree(list->entries[same].value, value->entries[i].value)) {
            same++;
        }
        if (same == list->count) {
            return value;
        }
        wo_entry moved = list->entries[same];
        list->entries[same] = list->entries[i];
        list->entries[i] = moved;
    }
    return list ? list : value;
}

/* ---- Writing ---- */

static void copy(rewriter *r, size_t from, size_t to) {
    wo_text_append(&r->out, r->text + from, to > from ? to - from : 0);
}

static void save_comments(rewriter *r, size_t from, size_t to) {
    for (size_t at = from; at < to; at++) {
        if (r->text[at] == '#') {
            size_t end = line_end(r, at);
            wo_text_append(&r->comments, r->text + at, end - at);
            wo_text_puts(&r->comments, "\n");
            at = end;
        }
    }
}

/* Saves the comments from `from` to the end of a node, and returns that end. */
static size_t save_comments_through(rewriter *r, size_t from, const wo_node *node) {
    if (node->kind != WO_NODE_MAP && node->kind != WO_NODE_LIST) {
        bool is_block = node->end > node->start && strchr("|>", r->text[node->start]);
        save_comments(r, from, is_block ? line_end(r, node->start) : node->start);
        return WO_MAX(from, node->end);
    }
    for (const wo_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        from = entry->key ? save_comments_through(r, from, entry->key) : from;
        from = save_comments_through(r, from, entry->value);
    }
    save_comments(r, from, node->end);
    return WO_MAX(from, node->end);
}

static const char *current_line(rewriter *r) {
    const char *out = wo_text_string(&r->out);
    const char *line = out + r->out.length;
    while (line > out && !strchr("\r\n", line[-1])) {
        line--;
    }
    return strncmp(line, WO_BYTE_ORDER_MARK, 3) ? line : line + 3;
}

/* Moves to `column` of a fresh line. The first key of a list's item stays beside its dash. */
static void start_line(rewriter *r, int column) {
    const char *line = current_line(r);
    int length = (int)strlen(line);
    bool is_free = length <= column && (int)strspn(line, " -") == length;
    wo_text_printf(&r->out, "%s%*s", is_free ? "" : r->line_break,
                   is_free ? column - length : column, "");
}

static void put_saved_comments(rewriter *r, int column) {
    for (const char *line = wo_text_string(&r->comments); *line; line += strcspn(line, "\n") + 1) {
        start_line(r, column);
        wo_text_append(&r->out, line, strcspn(line, "\n"));
    }
    r->out.failed |= r->comments.failed;
    wo_text_free(&r->comments);
}

static void write_key(rewriter *r, const wo_node *old, const wo_node *key) {
    if (key == old) {
        copy(r, old->start, old->end);
    } else {
        wo_spell_text(&r->out, key->text);
    }
}

/* For each of `old`'s entries, whether it is still in `changed`. NULL if there is no memory. */
static const bool *find_survivors(rewriter *r, const wo_node *old, const wo_node *changed) {
    bool *survives = WO_NEW(&r->arena, bool, old->count);
    for (size_t i = 0; survives && i < changed->count; i++) {
        const wo_entry *source = source_of(old, changed, i);
        if (source && wo_entry_stands(&changed->entries[i])) {
            survives[source - old->entries] = true;
        }
    }
    return survives;
}

static void drop_entry(rewriter *r, size_t from, const wo_entry *entry) {
    from = entry->key ? save_comments_through(r, from, entry->key) : from;
    save_comments_through(r, from, entry->value);
}

/* ---- Inside brackets ---- */

static void write_bracketed(rewriter *r, const wo_node *old, const wo_node *changed);

static void write_bracketed_entry(rewriter *r, const wo_entry *source, const wo_entry *entry) {
    const wo_node *old = source ? source->value : NULL;
    size_t from = !source ? 0 : source->key ? source->key->end : old->start;
    if (entry->key) {
        write_key(r, source ? source->key : NULL, entry->key);
    }
    if (old && old == entry->value) {
        copy(r, from, old->end);
    } else if (old && is_revised(r, old, entry->value)) {
        copy(r, from, old->start);
        write_bracketed(r, old, entry->value);
    } else {
        wo_text_puts(&r->out, entry->key ? ": " : "");
        wo_spell_inline(&r->out, entry->value);
        if (old) {
            save_comments_through(r, from, old);
        }
    }
}

/* The commas, line breaks and comments between the entries stay where they are, and the entries
 * move into the places between them. */
static void write_bracketed(rewriter *r, const wo_node *old, const wo_node *changed) {
    const bool *survives = find_survivors(r, old, changed);
    const wo_entry *entries = old->entries;
    size_t written = 0;
    copy(r, old->start, start_of(&entries[0]));
    for (size_t i = 0; survives && i < changed->count; i++) {
        if (!wo_entry_stands(&changed->entries[i])) {
            continue;
        }
        if (written >= old->count) {
            wo_text_puts(&r->out, ", ");
        } else if (written > 0) {
            copy(r, entries[written - 1].value->end, start_of(&entries[written]));
        }
        write_bracketed_entry(r, source_of(old, changed, i), &changed->entries[i]);
        written++;
    }
    for (size_t i = 0; survives && i < old->count; i++) {
        if (i >= written) {
            save_comments(r, entries[i - 1].value->end, start_of(&entries[i]));
        }
        if (!survives[i]) {
            drop_entry(r, start_of(&entries[i]), &entries[i]);
        }
    }
    copy(r, entries[old->count - 1].value->end, old->end);
}

/* ---- Maps and lists whose entries have lines of their own ---- */

/* An old entry with the comments above it and the rest of its last line. */
typedef struct {
    size_t above, start, end;
} passage;

static passage passage_of(const rewriter *r, const wo_node *old, size_t first_above, size_t index) {
    size_t above = index ? line_end(r, old->entries[index - 1].value->end) : first_above;
    const wo_entry *entry = &old->entries[index];
    size_t start = entry->key ? entry->key->start : next_token(r, above);
    return (passage){above, start, line_end(r, entry->value->end)};
}

/* Copies the comments and blank lines above an entry, without the line break that ends them. */
static void copy_above(rewriter *r, passage p) {
    size_t end = p.start;
    while (end > p.above && r->text[end - 1] == ' ') {
        end--;
    }
    end -= end > p.above && r->text[end - 1] == '\n';
    end -= end > p.above && r->text[end - 1] == '\r';
    bool needs_break = end > p.above && !strchr("\r\n", r->text[p.above]) && *current_line(r);
    wo_text_puts(&r->out, needs_break ? r->line_break : "");
    copy(r, p.above, end);
    bool ends_blank = end > p.above && strchr("\r\n", r->text[end - 1]);
    wo_text_puts(&r->out, ends_blank ? r->line_break : "");
}

/* Copies what follows a value on its line. A comment keeps its column if there is room. */
static void copy_line_end(rewriter *r, size_t from) {
    size_t comment = from + strspn(r->text + from, " \t");
    if (r->text[comment] != '#') {
        copy(r, from, line_end(r, from));
        return;
    }
    size_t line = comment;
    while (line > 0 && !strchr("\r\n", r->text[line - 1])) {
        line--;
    }
    int room = (int)(comment - line) - (int)strlen(current_line(r));
    wo_text_printf(&r->out, "%*s", comment - from > 1 ? WO_MAX(room, 1) : 1, "");
    copy(r, comment, line_end(r, comment));
}

static void write_lines(rewriter *r, const wo_node *old, const wo_node *changed, size_t from);

/* Writes the value of an entry from `from`, just past its ':' or '-', to the end of its line. */
static void write_value(rewriter *r, const wo_node *old, const wo_node *value, size_t from,
                        int column) {
    size_t end = WO_MAX(old->end, from);
    value = as_reordering(r, old, value);
    if (value == old) {
        copy(r, from, line_end(r, end));
    } else if (!is_revised(r, old, value)) {
        save_comments_through(r, from, old);
        wo_spell_value(&r->out, value, column, r->line_break);
        copy_line_end(r, end);
    } else if (old->in_brackets) {
        copy(r, from, old->start);
        write_bracketed(r, old, value);
        copy_line_end(r, end);
    } else {
        size_t first = WO_MIN(line_end(r, from), old->start);
        copy(r, from, first);
        write_lines(r, old, value, first);
    }
}

static void rewrite_entry(rewriter *r, const wo_entry *source, const wo_entry *entry, passage p,
                          int column) {
    copy_above(r, p);
    start_line(r, column);
    size_t from = source->key ? after_key(r, source->key) : p.start + 1;
    if (entry->key) {
        write_key(r, source->key, entry->key);
    }
    copy(r, source->key ? source->key->end : p.start, from);
    write_value(r, source->value, entry->value, from, column);
}

/* Lets go of the old entries from `*next` up to the first that survives. */
static void drop_entries(rewriter *r, const wo_node *old, size_t from, const bool *survives,
                         size_t *next) {
    for (; *next < old->count && !survives[*next]; ++*next) {
        passage p = passage_of(r, old, from, *next);
        drop_entry(r, p.above, &old->entries[*next]);
        save_comments(r, old->entries[*next].value->end, p.end);
    }
    ++*next;
}

/* Writes the old text from `from` to the end of `old`'s last line, as it now has to be. */
static void write_lines(rewriter *r, const wo_node *old, const wo_node *changed, size_t from) {
    const bool *survives = find_survivors(r, old, changed);
    int column = old->place.column - 1;
    size_t next = 0;
    for (size_t i = 0; survives && i < changed->count; i++) {
        const wo_entry *entry = &changed->entries[i];
        const wo_entry *source = source_of(old, changed, i);
        if (!wo_entry_stands(entry)) {
            continue;
        }
        if (source) {
            drop_entries(r, old, from, survives, &next);
            put_saved_comments(r, column);
            rewrite_entry(r, source, entry,
                          passage_of(r, old, from, (size_t)(source - old->entries)), column);
        } else {
            start_line(r, column);
            wo_spell_entry(&r->out, entry, column, r->line_break);
        }
    }
    if (survives) {
        drop_entries(r, old, from, survives, &next);
        put_saved_comments(r, column);
    }
}

/* ---- The whole text ---- */

static void write_root(rewriter *r, const wo_node *old, const wo_node *changed) {
    bool is_empty = old->kind == WO_NODE_EMPTY;
    size_t rest = is_empty ? strlen(r->text) : old->end;
    copy(r, 0, is_empty ? rest : old->start);
    if (!is_revised(r, old, changed)) {
        save_comments_through(r, is_empty ? rest : old->start, old);
        for (size_t i = 0; i < changed->count; i++) {
            if (wo_entry_stands(&changed->entries[i])) {
                start_line(r, 0);
                wo_spell_entry(&r->out, &changed->entries[i], 0, r->line_break);
            }
        }
        wo_text_puts(&r->out, has_entries(changed) ? "" : "{}");
        wo_text_puts(&r->out, is_empty ? r->line_break : "");
    } else if (old->in_brackets) {
        write_bracketed(r, old, changed);
    } else {
        write_lines(r, old, changed, old->start);
        rest = line_end(r, rest);
    }
    copy(r, rest, strlen(r->text));
    put_saved_comments(r, 0);
}

static const wo_entry *skip_removed(const wo_entry *entry, const wo_node *node) {
    while (entry < node->entries + node->count && !wo_entry_stands(entry)) {
        entry++;
    }
    return entry < node->entries + node->count ? entry : NULL;
}

bool wo_same_tree(const wo_node *a, const wo_node *b) {
    if (!a || !b || a->kind != b->kind) {
        return a == b;
    }
    if (a->kind != WO_NODE_MAP && a->kind != WO_NODE_LIST) {
        return a->kind != WO_NODE_TEXT || !strcmp(a->text, b->text);
    }
    const wo_entry *x = a->count ? skip_removed(a->entries, a) : NULL;
    const wo_entry *y = b->count ? skip_removed(b->entries, b) : NULL;
    for (; x && y; x = skip_removed(x + 1, a), y = skip_removed(y + 1, b)) {
        if (!wo_same_tree(x->key, y->key) || !wo_same_tree(x->value, y->value)) {
            return false;
        }
    }
    return !x && !y;
}

/* YAML has rare forms, such as `? key`, that the rewriter does not follow. Reading its work back
 * makes sure that those are refused, and never spoilt. */
static bool reads_as(rewriter *r, const wo_node *changed, wo_error *error) {
    wo_error problem;
    wo_error_clear(&problem);
    const wo_node *read =
        wo_yaml_parse_file(&r->arena, "", wo_text_string(&r->out), r->out.length, &problem);
    if (r->out.failed || r->arena.failed || problem.status == WO_FAILED) {
        return wo_fail_memory(error);
    }
    return wo_same_tree(read, changed) ||
           wo_refuse(error, WO_NOWHERE,
                     "this change cannot be made in the text as it is laid out; make it by hand");
}

char *wo_rewrite(const char *text, const wo_node *written, const wo_node *changed,
                 wo_error *error) {
    rewriter r = {.text = text, .line_break = strstr(text, "\r\n") ? "\r\n" : "\n"};
    if (changed == written) {
        wo_text_puts(&r.out, text);
    } else {
        write_root(&r, written, changed);
    }
    char *result = reads_as(&r, changed, error) ? strdup(wo_text_string(&r.out)) : NULL;
    if (!result) {
        wo_fail_memory(error);
    }
    wo_text_free(&r.out);
    wo_text_free(&r.comments);
    wo_arena_free(&r.arena);
    return result;
}

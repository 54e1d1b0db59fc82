/* YAML text to a tree, through libyaml. */
#ifndef WO_INPUT_YAML_H
#define WO_INPUT_YAML_H

#include "base/tree.h"
#include "base/utf8.h"

/* A YAML file's bytes as UTF-8 text in the arena, and its new `size`. Refuses UTF-16 that
 * cannot be converted. */
const char *wo_yaml_text(wo_arena *arena, const char *name, const char *bytes, size_t *size,
                         wo_error *error);

/* Parses a file, where `text[size]` is 0. `name`, which must outlive the tree, stands for it in
 * every place. */
const wo_node *wo_yaml_parse_file(wo_arena *arena, const char *name, const char *text, size_t size,
                                  wo_error *error);

/* Parses the value of an option. Every node's place is `origin`, with no line. */
const wo_node *wo_yaml_parse_value(wo_arena *arena, const char *origin, const char *text,
                                   wo_error *error);

#endif

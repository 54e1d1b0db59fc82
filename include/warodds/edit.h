/* libwarodds: what an editor or a form needs to know of scenarios, and changing their text.
 *
 * The conventions are those of warodds.h. Each function returns a string for wo_string_free. */
#ifndef WARODDS_EDIT_H
#define WARODDS_EDIT_H

#include <warodds/warodds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The JSON Schema of a scenario in its plain spelling: each key's label, help, range and default.
 */
WO_API char *wo_schema(wo_error *error);

/* The scenario as JSON in that spelling, valid or not: keys and words as the schema has them, and
 * every shorthand written out. What cannot be read stays as it was typed. */
WO_API char *wo_scenario_json(wo_scenario *scenario, wo_error *error);

typedef enum {
    WO_EDIT_SET,    /* `argument` is the new value, as YAML; "null" removes the key */
    WO_EDIT_ADD,    /* to the end of a list, an item; to the end of a map, "name: value" */
    WO_EDIT_RENAME, /* `argument` is the new name, as plain text; references to it follow */
    WO_EDIT_REMOVE, /* `argument` is not used */
    WO_EDIT_MOVE,   /* `argument` is its new place among its neighbours, from "1" */
} wo_edit_kind;

/* A scenario's text with one change at a PATH, and with its comments and layout kept. The text must
 * be YAML, but need not be a valid scenario. */
WO_API char *wo_edit(const char *text, wo_edit_kind kind, const char *path, const char *argument,
                     wo_error *error);

/* The scenario's text with every change made to it so far, and then with the changes that `report`
 * recommends. If a variant is in use, they are all written into that variant. `report` may be NULL.
 * For a text that is to be kept in another folder, `way_back` leads from there to the scenario's
 * own, as "../maps/" does; else it is NULL. */
WO_API char *wo_scenario_text(wo_scenario *scenario, const wo_report *report, const char *way_back,
                              wo_error *error);

/* The text of a scenario that was written for release 0.2.0 or before, in which a variant's nested
 * value replaced all that stood at its PATH, rewritten so that each variant keeps its meaning. */
WO_API char *wo_scenario_upgraded(wo_scenario *scenario, wo_error *error);

#ifdef __cplusplus
}
#endif

#endif

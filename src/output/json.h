/* A report as one JSON object. docs/tables.md describes it. */
#ifndef WO_OUTPUT_JSON_H
#define WO_OUTPUT_JSON_H

#include "output/summary/draft.h"

void wo_json_report(wo_draft *draft);

#endif

#include "questions/measure_tables.h"

#include "engine/tables.h"

void wo_put_estimate(wo_table *table, wo_estimate estimate) {
    wo_put_number(table, estimate.value);
    wo_put_interval(table, estimate);
}

void wo_add_measures(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    static const wo_table_spec MEASURES = {
        .name = "measures", .caption = "Every measure", .columns = {WO_MEASURE_COLUMNS}};
    wo_table *table = wo_add_table(report, &MEASURES);
    wo_measures measures;
    wo_list_measures(contest, &measures);
    for (size_t i = 0; i < measures.count; i++) {
        wo_put_text(table, wo_measure_name(measures.items[i], &report->arena));
        wo_put_estimate(table, wo_measure_estimate(measures.items[i], odds));
    }
}

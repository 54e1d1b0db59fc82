/* A scenario at every combination of some PATHs' values. The points are numbered from 0, with the
 * last PATH changing fastest. */
#ifndef WO_QUESTIONS_GRID_H
#define WO_QUESTIONS_GRID_H

#include "questions/inquiry.h"
#include "questions/vary.h"

typedef struct {
    wo_inquiry *inquiry;
    wo_vary varies[WO_MAX_VARIED];
    const wo_key *keys[WO_MAX_VARIED]; /* that they set; NULL for an unknown one */
    const char *labels[WO_MAX_VARIED]; /* what the summary calls them */
    size_t vary_count;

    /* The scenario without the changes, if it can be planned so. The points take their units from
     * it. */
    wo_planned written;
    bool has_written;
} wo_grid;

/* Reads each "PATH=VALUES". Free the grid, after its inquiry has ended, whatever happens. */
bool wo_grid_read(wo_grid *grid, wo_inquiry *inquiry, const char *const *varies, size_t vary_count);
void wo_grid_free(wo_grid *grid);

/* The value that one PATH has at a point; see wo_vary_value. */
const char *wo_grid_value(const wo_grid *grid, uint64_t point, size_t which, wo_numeral *room);

/* These plan a point. A mistake is blamed on the point's values. The first plans the inquiry there,
 * and the others may be called on any thread. */
bool wo_grid_plan_inquiry(const wo_grid *grid, uint64_t point, wo_error *error);
bool wo_grid_plan(const wo_grid *grid, uint64_t point, wo_planned *planned, wo_error *error);
bool wo_grid_plan_contest(const wo_grid *grid, uint64_t point, wo_arena *arena, wo_contest *contest,
                          wo_error *error);

/* Points with the same fingerprint have the same measures, with the same values. */
bool wo_grid_fingerprint(const wo_grid *grid, uint64_t point, wo_fingerprint *print,
                         wo_error *error);

/* Why a point cannot be planned. It lasts as long as the report. */
const char *wo_grid_refusal(const wo_grid *grid, uint64_t point);

#endif

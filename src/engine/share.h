/* The inside of wo_share. A question is a fixed series of surveys, so they are numbered as they
 * come. The first whose tallies are not known yet is split among the workers, and ends the call. */
#ifndef WO_ENGINE_SHARE_H
#define WO_ENGINE_SHARE_H

#include "base/error.h"
#include "engine/tally.h"

/* Moves on to the next survey, and says whether every worker's part of it is known. */
bool wo_share_next_survey(wo_share *share);

/* Adds what is known of one of its contests to a tally. Ask for the contests in order. False if
 * the bytes do not fit. */
bool wo_share_recall(wo_share *share, size_t contest, wo_tally *tally, wo_error *error);

/* Which worker this is, and of how many. */
size_t wo_share_index(const wo_share *share);
size_t wo_share_count(const wo_share *share);

/* Keeps this worker's tally of a contest. Give the contests in order. */
void wo_share_record(wo_share *share, size_t contest, const wo_tally *tally);

/* Finishes this worker's bytes, and fails with WO_SHARED. */
bool wo_share_hand_back(wo_share *share, wo_error *error);

#endif

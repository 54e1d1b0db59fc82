#include "engine/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_GROUP = 64,
    SHORTEST_STRETCH = 2048, /* between checkpoints, so that the lanes stay full */
    FIRST_SETTLING = 16384,
    SETTLING_GROWTH = 4,

    /* For wo_share. Work is counted in battles. */
    LEAST_WORK_SHARED = 50000,
    WORK_OF_SOLVING = 2000,
    CONTESTS_FOR_A_WORKER = 8, /* with so many, each worker takes whole ones */
};

/* This call's part in a survey. */
typedef enum { DO_ALL, RECALL_ALL, DO_SOME_CONTESTS, DO_SOME_BATTLES } role;

typedef struct {
    const wo_survey *survey;
    wo_method method;
    wo_error *error;
    role role;
    size_t first_index, stride; /* of the contests that are this call's */
    bool has_base_odds;
    bool cut_short;
    wo_finding finding; /* of one entrant at a time */
    wo_survey_group group;
    wo_entrant entrants[];
} surveyor;

/* ---- Reading an entrant ---- */

/* The contest's own counters. */
static wo_tally tally_of(const surveyor *s, const wo_entrant *entrant) {
    size_t skipped = s->group.pair_counters;
    return (wo_tally){entrant->tally.counts + skipped, entrant->tally.size - skipped,
                      entrant->tally.total};
}

static size_t watched_parts(const surveyor *s) {
    return s->method.parts ? s->method.parts->count : 0;
}

static void read_parts(surveyor *s, const wo_contest *contest, const wo_tally *tally, int army,
                       wo_odds *odds) {
    wo_moments *lost = calloc(contest->parts[army].count, sizeof *lost);
    if (!lost || !contest->ops->read_part_losses(contest->plan, tally, army, lost)) {
        wo_fail_memory(s->error);
    }
    for (size_t i = 0; lost && i < watched_parts(s); i++) {
        wo_measure own;
        if (wo_measure_in(contest, s->method.parts->items[i], &own) && own.army == army) {
            wo_add_part_loss(odds, contest, own, lost[own.index]);
        }
    }
    free(lost);
}

static void read_odds(surveyor *s, const wo_contest *contest, const wo_tally *tally,
                      wo_odds *odds) {
    *odds = wo_odds_of(contest, tally);
    for (int army = 0; army < WO_ARMIES && watched_parts(s); army++) {
        if (contest->parts[army].count) {
            read_parts(s, contest, tally, army, odds);
        }
    }
}

static const wo_finding *finding_of(surveyor *s, const wo_entrant *entrant) {
    wo_tally tally = tally_of(s, entrant);
    s->finding.contest = entrant->contest;
    read_odds(s, entrant->contest, &tally, &s->finding.odds);
    s->finding.unfinished = entrant->fighting;
    memcpy(&s->finding.pairs, entrant->tally.counts, s->group.pair_counters * sizeof(uint64_t));
    return &s->finding;
}

/* ---- When a contest stops ---- */

/* Checkpoints are fixed, so neither threads nor other contests can change where one stops. */
static uint64_t next_checkpoint(const surveyor *s, uint64_t fought) {
    const wo_options *options = &s->method.options;
    uint64_t next = options->battles;
    if (options->precision > 0) {
        next = fought ? fought + WO_MAX(fought / 10, SHORTEST_STRETCH)
                      : wo_fewest_battles(options->precision);
    } else if (s->survey->settled) {
        next = fought ? fought * SETTLING_GROWTH : FIRST_SETTLING;
    }
    return WO_MIN(next, options->battles);
}

/* About how many more battles an entrant needs at a checkpoint; 0 if it is done. */
static double battles_wanted(surveyor *s, const wo_entrant *entrant) {
    const wo_survey *survey = s->survey;
    const wo_options *options = &s->method.options;
    double fought = (double)entrant->tally.total;
    double left = (double)(options->battles - entrant->tally.total);
    if (left == 0) {
        return 0;
    }
    const wo_finding *finding = finding_of(s, entrant);
    if (survey->settled && survey->settled(survey->context, entrant->index, finding)) {
        return 0;
    }
    if (options->precision == 0) {
        return left;
    }
    double shortfall =
        wo_finding_margin(finding, survey->watched, survey->watched_count) / options->precision;
    return shortfall <= 1 ? 0 : fmin(fmax(fought * (shortfall * shortfall - 1), 1), left);
}

/* Stops the entrants who are done at a checkpoint. Returns the battles that the rest want. */
static double review(surveyor *s, uint64_t checkpoint) {
    double wanted = 0;
    for (wo_entrant *e = s->entrants; e < s->entrants + s->group.count; e++) {
        if (e->fighting && e->tally.total == checkpoint) {
            double more = battles_wanted(s, e);
            e->fighting = more > 0;
            wanted += more;
        }
    }
    return wanted;
}

static size_t count_fighting(const surveyor *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->group.count; i++) {
        count += s->entrants[i].fighting;
    }
    return count;
}

static void fight_to_the_end(surveyor *s, const wo_progress *progress) {
    double wanted = (double)count_fighting(s) * (double)s->method.options.battles;
    double done = 0;
    for (uint64_t fought = 0; wanted > 0 && !wo_cancelled(progress);) {
        uint64_t count = next_checkpoint(s, fought) - fought;
        double share = fmin((double)count_fighting(s) * (double)count / wanted, 1);
        wo_progress part = wo_progress_part(progress, done, done + (1 - done) * share);
        wo_survey_group_fight(&s->group, s->method.first + fought, count, &part);
        done += (1 - done) * share;
        fought += count;
        wanted = review(s, fought);
    }
}

/* ---- One group ---- */

static bool is_solved(const surveyor *s, const wo_contest *contest) {
    const wo_contest *base = s->survey->base;
    return (s->method.options.exact || s->method.solves_if_able) && !contest->unsolvable &&
           !(base && base->unsolvable);
}

static bool solve(const wo_contest *contest, wo_tally *tally, size_t skipped, wo_error *error) {
    tally->total = WO_CERTAINTY;
    return contest->ops->solve(contest->plan, tally->counts + skipped) || wo_fail_memory(error);
}

static bool is_ours_to_solve(const surveyor *s, size_t index) {
    const wo_share *share = s->method.options.share;
    if (s->role == DO_SOME_BATTLES) {
        return index % wo_share_count(share) == wo_share_index(share);
    }
    return s->role != RECALL_ALL;
}

/* Plans an entrant, and solves it if that falls to this call. Runs on any thread. */
static bool enter(void *context, size_t place, wo_error *error) {
    surveyor *s = context;
    const wo_survey *survey = s->survey;
    wo_entrant *e = &s->entrants[place];
    e->contest = survey->plan ? &e->planned : survey->contests[e->index];
    if ((survey->plan && !survey->plan(survey->context, e->index, &e->arena, &e->planned, error)) ||
        !wo_check_method(e->contest, &s->method, error)) {
        return false;
    }
    e->solved = is_solved(s, e->contest);
    if (!wo_tally_init(&e->tally, wo_survey_group_tally_size(&s->group, e->contest, e->solved))) {
        return wo_fail_memory(error);
    }
    e->fighting = !e->solved && s->role != RECALL_ALL && s->method.options.battles > 0;
    if (e->fighting && survey->base) {
        e->pairing = wo_pair_contests(survey->base, e->contest, s->method.parts);
    }
    return !e->solved || !is_ours_to_solve(s, e->index) ||
           solve(e->contest, &e->tally, s->group.pair_counters, error);
}

static bool fight(surveyor *s, const wo_progress *progress) {
    if (count_fighting(s) == 0) {
        return true;
    }
    bool ok = wo_survey_group_begin(&s->group);
    if (ok) {
        fight_to_the_end(s, progress);
    }
    wo_survey_group_end(&s->group);
    return ok || wo_fail_memory(s->error);
}

static bool solve_base(surveyor *s) {
    const wo_contest *base = s->survey->base;
    wo_tally tally;
    s->has_base_odds = wo_tally_init(&tally, base->tally_size) ? solve(base, &tally, 0, s->error)
                                                               : wo_fail_memory(s->error);
    if (s->has_base_odds) {
        read_odds(s, base, &tally, &s->finding.base_odds);
    }
    wo_tally_free(&tally);
    return s->has_base_odds;
}

static bool hand_over(surveyor *s, wo_entrant *entrant) {
    const wo_survey *survey = s->survey;
    wo_share *share = s->method.options.share;
    if (s->role == DO_SOME_CONTESTS || s->role == DO_SOME_BATTLES) {
        wo_share_record(share, entrant->index, &entrant->tally);
        return true;
    }
    if ((s->role == RECALL_ALL &&
         !wo_share_recall(share, entrant->index, &entrant->tally, s->error)) ||
        (entrant->solved && survey->base && !s->has_base_odds && !solve_base(s))) {
        return false;
    }
    if (entrant->tally.total > 0 && survey->take) {
        wo_tally tally = tally_of(s, entrant);
        survey->take(survey->context, entrant->index, finding_of(s, entrant), &tally);
    } else if (entrant->tally.total > 0) {
        survey->findings[entrant->index] = *finding_of(s, entrant);
    }
    return wo_ok(s->error);
}

/* Planning and solving take the first part of a group's progress. */
static bool run_group(surveyor *s, const wo_progress *progress) {
    const wo_options *options = &s->method.options;
    double entering =
        options->exact ? 1 : WORK_OF_SOLVING / (WORK_OF_SOLVING + (double)options->battles);
    wo_progress before = wo_progress_part(progress, 0, entering);
    wo_progress after = wo_progress_part(progress, entering, 1);
    size_t entered = wo_for_each(s->group.count, enter, s, options, &before, s->error);
    s->cut_short = entered < s->group.count;
    s->group.count = entered;
    bool ok = wo_ok(s->error) && fight(s, &after);
    bool finished = true;
    for (size_t i = 0; ok && finished && i < entered; i++) {
        finished = !s->entrants[i].fighting;
        ok = hand_over(s, &s->entrants[i]);
    }
    s->cut_short |= !finished;
    return ok;
}

static bool run_groups(surveyor *s, size_t at_once) {
    const wo_survey *survey = s->survey;
    bool ok = true;
    for (size_t next = s->first_index; ok && !s->cut_short && next < survey->count;) {
        double from = (double)next / (double)survey->count;
        size_t count = 0;
        for (; count < at_once && next < survey->count; next += s->stride) {
            s->entrants[count++] = (wo_entrant){.index = next};
        }
        s->group = (wo_survey_group){
            .method = &s->method,
            .base = survey->base,
            .pair_counters =
                survey->base ? wo_count_of_pair_counters(survey->base, watched_parts(s)) : 0,
            .whole_tally = survey->whole_tally || watched_parts(s) > 0,
            .entrants = s->entrants,
            .count = count};
        wo_progress part = wo_progress_part(&s->method.progress, from,
                                            fmin((double)next / (double)survey->count, 1));
        ok = run_group(s, &part);
        for (size_t i = 0; i < count; i++) {
            wo_tally_free(&s->entrants[i].tally);
            wo_arena_free(&s->entrants[i].arena);
        }
    }
    return ok;
}

/* ---- The whole survey ---- */

static role choose_role(const wo_survey *survey, const wo_options *options) {
    if (!options->share) {
        return DO_ALL;
    }
    if (wo_share_next_survey(options->share)) {
        return RECALL_ALL;
    }
    size_t workers = wo_share_count(options->share);
    double each = options->exact ? WORK_OF_SOLVING : (double)options->battles;
    if (workers == 1 || (double)survey->count * each < LEAST_WORK_SHARED) {
        return DO_ALL;
    }
    bool has_checkpoints = options->precision > 0 || survey->settled;
    return has_checkpoints || options->exact || survey->count >= CONTESTS_FOR_A_WORKER * workers
               ? DO_SOME_CONTESTS
               : DO_SOME_BATTLES;
}

static void take_role(surveyor *s) {
    wo_options *options = &s->method.options;
    s->role = choose_role(s->survey, options);
    s->stride = 1;
    if (s->role == DO_SOME_CONTESTS) {
        s->first_index = wo_share_index(options->share);
        s->stride = wo_share_count(options->share);
    } else if (s->role == DO_SOME_BATTLES) {
        uint64_t index = wo_share_index(options->share);
        uint64_t each = options->battles / wo_share_count(options->share);
        uint64_t extra = options->battles % wo_share_count(options->share);
        s->method.first += index * each + WO_MIN(index, extra);
        options->battles = each + (index < extra);
    }
}

static bool conclude(const surveyor *s) {
    bool is_a_share = s->role == DO_SOME_CONTESTS || s->role == DO_SOME_BATTLES;
    if (s->cut_short && (is_a_share || !s->survey->reports_cancelled)) {
        return wo_fail_interrupted(s->error);
    }
    return !is_a_share || wo_share_hand_back(s->method.options.share, s->error);
}

bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error) {
    if (!method->options.exact || !contest->unsolvable || !wo_ok(error)) {
        return wo_ok(error);
    }
    wo_refuse(error, WO_NOWHERE, "this %s cannot be solved exactly, because %s", contest->noun,
              contest->unsolvable);
    error->remedy = WO_REMEDY_SAMPLE;
    return false;
}

bool wo_run_survey(const wo_survey *survey, const wo_method *method, wo_error *error) {
    if (survey->base && !wo_check_method(survey->base, method, error)) {
        return false;
    }
    size_t threads = (size_t)wo_thread_count(&method->options);
    size_t at_once = WO_MIN(WO_MAX(USUAL_GROUP, 4 * threads), WO_MOST_IN_A_GROUP);
    at_once = WO_MIN(survey->at_once ? WO_MIN(survey->at_once, at_once) : at_once, survey->count);
    surveyor *s = calloc(1, sizeof *s + at_once * sizeof *s->entrants);
    if (!s) {
        return wo_fail_memory(error);
    }
    s->survey = survey;
    s->method = *method;
    s->error = error;
    s->finding.base = survey->base;
    s->finding.parts = method->parts;
    take_role(s);
    bool ok = run_groups(s, at_once) && conclude(s);
    free(s);
    return ok;
}

static void take_odds(void *odds, size_t index, const wo_finding *finding, const wo_tally *tally) {
    (void)index;
    (void)tally;
    *(wo_odds *)odds = finding->odds;
}

bool wo_find_odds(const wo_contest *contest, const wo_method *method, wo_odds *odds,
                  wo_error *error) {
    wo_survey survey = {.count = 1, .contests = &contest, .take = take_odds, .context = odds};
    return wo_run_survey(&survey, method, error);
}

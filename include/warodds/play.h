/* libwarodds at the table: a battle or a war fought with the players' own dice.
 *
 * A game asks for one roll at a time, and takes each answer as a line of text. The conventions are
 * those of warodds.h. docs/play.md describes the answers, and the format of a saved game. */
#ifndef WARODDS_PLAY_H
#define WARODDS_PLAY_H

#include <warodds/files.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wo_game wo_game;

/* Starts a game of a scenario, or goes on with it if it is a saved game. `seed` is for the rolls
 * that are left to warodds. The scenario must outlive the game, and not change meanwhile. */
WO_API wo_game *wo_game_open(wo_scenario *scenario, uint64_t seed, wo_error *error);

/* The battle or war that wo_replay tells, as a finished game. */
WO_API wo_game *wo_game_of_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle,
                                  wo_error *error);

WO_API void wo_game_free(wo_game *game);

/* Whether the scenario is a saved game. */
WO_API bool wo_scenario_is_game(const wo_scenario *scenario);

/* Who is to roll what: "Mira, spell: d20 +9 against AC 17". NULL once the game is over. */
WO_API const char *wo_game_prompt(const wo_game *game);

/* Takes a roll, an order, a deed of the GM's or "undo". Several lines are one answer, which one
 * "undo" takes back. After a failure the game is as it was. */
WO_API bool wo_game_answer(wo_game *game, const char *answer, wo_error *error);

/* What came of the last answer, as lines of text; before any, the round so far. */
WO_API const char *wo_game_news(const wo_game *game);

/* How the armies and the characters stand, and the odds from this very roll, beside those from the
 * start of the round or of the one before. Once it is over: the survivors, and the odds round by
 * round. */
WO_API wo_report *wo_game_report(wo_game *game, const wo_options *options, wo_error *error);

/* These two return a string for wo_string_free. The first is all that a screen needs to show the
 * game. The second is the saved game, which has all of the scenario's files inside it. */
WO_API char *wo_game_json(const wo_game *game, wo_error *error);
WO_API char *wo_game_text(const wo_game *game, wo_error *error);

/* Each of the next three gives a scenario and then the files that it needs. They last until the
 * game is next answered. */

/* The scenario as the game began. Its name is that of the file that it came from, or "". */
WO_API const wo_file *wo_game_scenario(wo_game *game, size_t *count, wo_error *error);

/* Next week's armies, under this `name`: what the game left, so many days later. A war that is not
 * over goes on by its own calendar, so only wo_game_next writes it, and not in mid-round. */
enum { WO_USUAL_DAYS = 7, WO_MOST_DAYS = 1000000 };
WO_API const wo_file *wo_game_next(wo_game *game, const char *name, size_t *count, wo_error *error);
WO_API const wo_file *wo_game_next_after(wo_game *game, const char *name, int days, size_t *count,
                                         wo_error *error);

/* What a user should be told of those armies, such as a variant that was left out; NULL past the
 * last. */
WO_API const char *wo_game_next_note_at(const wo_game *game, size_t index);

#ifdef __cplusplus
}
#endif

#endif

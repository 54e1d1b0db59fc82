/* A PATH in a GM's words, made from the names on its way and its key's label. */
#ifndef WO_QUESTIONS_PATH_WORDS_H
#define WO_QUESTIONS_PATH_WORDS_H

#include "scenario/scenario.h"

/* Whose a known key is: "Horde, Grunts", "The pass, Horde", "Queen leader" or "Rulings". */
const char *wo_route_owner(const wo_route *route, wo_arena *arena);

/* The key's label as it goes in a sentence: "attack bonus". */
const char *wo_route_label(const wo_route *route, wo_arena *arena);

/* Both, as a noun: "the count of Grunts in Horde". */
const char *wo_route_words(const wo_route *route, wo_arena *arena);

#endif

/* How the tables of token battles are shown. */
#ifndef WO_RULES_TOKENS_TELL_SUMMARY_H
#define WO_RULES_TOKENS_TELL_SUMMARY_H

#include "report/report.h"

wo_draw_fn wo_draw_rounds;
wo_draw_fn wo_draw_token_curves;
wo_draw_fn wo_draw_damage; /* of `characters`, in a battle or a war */

#endif

/* How the tables of token battles are shown. */
#ifndef WO_TOKENS_SUMMARY_H
#define WO_TOKENS_SUMMARY_H

#include "report/table.h"

wo_draw_fn wo_draw_rounds;
wo_draw_fn wo_draw_token_curves;
wo_draw_fn wo_draw_damage; /* of `characters`, in a battle or a war */

#endif

/* Part of war_kernel.c: it hands a battle of several forces to allies_kernel.c. That is most of a
 * battle's work, so where many rows do not fight, the others are packed together. */
#ifndef WO_RULES_WAR_MACHINE_FAST_WAR_ALLIES_H
#define WO_RULES_WAR_MACHINE_FAST_WAR_ALLIES_H

#include "rules/war_machine/fast/war_block.h"

#ifdef WO_WIDE
/* It has no wide build, so no such war is planned. */
static void fight_allies(const block *b, battles *all) {
    (void)b;
    (void)all;
}
#else

typedef struct {
    int count;                   /* of the rows that fight */
    int16_t rows[WO_BLOCK_ROWS]; /* padded with the last, up to a multiple of WO_MOST_LANES */
    bool is_packed;
} packing_list;

static void list_fighting_rows(const block *b, packing_list *list) {
    int count = 0;
    EACH_ROW(b) {
        count -= b->fights[row];
    }
    list->is_packed = count < b->rows * 3 / 4;
    list->count = list->is_packed ? 0 : b->rows;
    for (int row = 0; list->is_packed && row < b->rows; row++) {
        list->rows[list->count] = (int16_t)row;
        list->count -= b->fights[row];
    }
    for (int i = list->count; i % WO_MOST_LANES; i++) {
        list->rows[i] = list->rows[list->count - 1];
    }
}

static int packed_rows(const packing_list *list) {
    return (list->count + WO_MOST_LANES - 1) & -WO_MOST_LANES;
}

/* Returns the column that the battle is to use: `values` itself, or `room`. */
static wo_figure *pack(const packing_list *list, wo_figure *values, wo_figure *room) {
    if (!list->is_packed) {
        return values;
    }
    for (int i = 0, rows = packed_rows(list); i < rows; i++) {
        room[i] = values[list->rows[i]];
    }
    return room;
}

static void unpack(const block *b, const packing_list *list, wo_figure *values,
                   const wo_figure *packed) {
    if (list->is_packed) {
        fill(b, values, 0);
        for (int i = 0; i < list->count; i++) {
            values[list->rows[i]] = packed[i];
        }
    }
}

/* Its place among the foe's forces that are listed. */
static int engaged_by(const block *b, int army, int force) {
    int engages = b->armies[army].forces[force].engages;
    wo_force_set foes = b->planned->listed[wo_foe(army)];
    return engages != WO_ANY_FOE && foes >> engages & 1
               ? __builtin_popcount(foes & ((UINT32_C(1) << engages) - 1))
               : WO_ANY_FOE;
}

static wo_force_columns hand_over(const block *b, const packing_list *list, int army, int force) {
    wo_force_block *own = columns_of(b, army, force);
    wo_force_block *room = packed_columns_of(b, army, force);
    wo_force_block *out = list->is_packed ? room : own;
    return (wo_force_columns){.awards = awards_of(b, army, force),
                              .engages = engaged_by(b, army, force),
                              .troops = pack(list, own->troops, room->troops),
                              .br = pack(list, own->br, room->br),
                              .troop_class = pack(list, own->troop_class, room->troop_class),
                              .flight = pack(list, own->flight, room->flight),
                              .points = pack(list, own->points, room->points),
                              .fatigue = pack(list, own->fatigue, room->fatigue),
                              .casualties = out->casualties,
                              .tended = out->tended,
                              .scattered = out->scattered,
                              .endings = out->endings};
}

static void take_back(const block *b, const packing_list *list, int army, int force) {
    wo_force_block *own = columns_of(b, army, force);
    const wo_force_block *packed = packed_columns_of(b, army, force);
    unpack(b, list, own->fatigue, packed->fatigue);
    unpack(b, list, own->casualties, packed->casualties);
    unpack(b, list, own->tended, packed->tended);
    unpack(b, list, own->scattered, packed->scattered);
    unpack(b, list, own->endings, packed->endings);
}

static void fight_allies(const block *b, battles *all) {
    packing_list list;
    list_fighting_rows(b, &list);
    battles room;
    battles *out = list.is_packed ? &room : all;
    wo_block_column results;
    wo_block_column casualties[WO_ARMIES];
    wo_figure *all_results = b->columns->result + b->first;
    wo_allies_columns columns;
    columns.tables = b->planned->tables;
    columns.rows = packed_rows(&list);
    columns.detail = WO_FOR_A_WAR;
    columns.all_begin_alike = !b->columns->follows_rest && b->fights[b->rows - 1];
    columns.dice_state =
        (uint32_t *)pack(&list, (wo_figure *)all->dice_state, (wo_figure *)room.dice_state);
    columns.dice_increment =
        (uint32_t *)pack(&list, (wo_figure *)all->dice_increment, (wo_figure *)room.dice_increment);
    columns.result = list.is_packed ? results : all_results;
    for (int army = 0; army < WO_ARMIES; army++) {
        columns.force_counts[army] = 0;
        columns.endings[army] = out->endings[army];
        columns.spared[army] = out->spared[army];
        columns.casualties[army] = casualties[army];
        EACH_FORCE(b->planned->listed[army]) {
            columns.forces[army][columns.force_counts[army]++] = hand_over(b, &list, army, force);
        }
    }
    WO_THIS_KERNEL(wo_fight_allies)(&columns);
    unpack(b, &list, (wo_figure *)all->dice_state, (wo_figure *)room.dice_state);
    unpack(b, &list, all_results, results);
    for (int army = 0; army < WO_ARMIES; army++) {
        unpack(b, &list, all->endings[army], room.endings[army]);
        unpack(b, &list, all->spared[army], room.spared[army]);
        EACH_FORCE(b->planned->listed[army]) {
            take_back(b, &list, army, force);
        }
    }
}

#endif

#endif

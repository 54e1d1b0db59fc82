/* Whole shares by the method of largest remainders. */
#ifndef WO_BASE_APPORTION_H
#define WO_BASE_APPORTION_H

#include "base/base.h"

/* Gives each of `size` counts its share of `numerator` / `denominator`, which is from 0 to 1. Every
 * share is rounded down. Then, largest dropped fraction first and ties in order, a share gains 1
 * if that brings the shares' total weight strictly closer to the exact one. With `weights` NULL,
 * each weighs 1. */
void wo_apportion(const int64_t *counts, const int64_t *weights, size_t size, int64_t numerator,
                  int64_t denominator, int64_t *shares);

#endif

#include "engine/survey.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_BATTLES = 1000000 };

/* Even odds need about 1 / precision^2 battles, and this keeps that under WO_MAX_BATTLES. */
static const double FINEST_PRECISION = 1e-7;

static const char *const KERNELS[] = {"auto", "reference", "portable", "avx2", "avx512", NULL};

const char *wo_version(void) {
    return WO_VERSION;
}

const char *wo_kernel_name(wo_kernel kernel) {
    return (unsigned)kernel <= WO_KERNEL_AVX512 ? KERNELS[kernel] : "unknown";
}

bool wo_kernel_available(wo_kernel kernel) {
#if defined(__x86_64__) && !defined(WO_PORTABLE_ONLY)
    if (kernel == WO_KERNEL_AVX2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
    }
    if (kernel == WO_KERNEL_AVX512) {
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("bmi2");
    }
#endif
    return (unsigned)kernel <= WO_KERNEL_PORTABLE;
}

wo_kernel wo_kernel_fastest(void) {
    if (wo_kernel_available(WO_KERNEL_AVX512)) {
        return WO_KERNEL_AVX512;
    }
    return wo_kernel_available(WO_KERNEL_AVX2) ? WO_KERNEL_AVX2 : WO_KERNEL_PORTABLE;
}

wo_options wo_options_default(void) {
    return (wo_options){.seed = 1};
}

static bool check(const wo_options *options, wo_error *error) {
    if (options->battles > WO_MAX_BATTLES) {
        return wo_refuse(error, WO_NOWHERE, "battles: the limit is 10^15 in a run");
    }
    if (options->precision != 0 &&
        !(options->precision >= FINEST_PRECISION && options->precision <= 0.5)) {
        return wo_refuse(error, WO_NOWHERE, "precision: the limits are 0.00001%% to 50%%");
    }
    if (options->threads < 0 || options->threads > WO_MAX_THREADS) {
        return wo_refuse(error, WO_NOWHERE, "threads: the limit is %d", WO_MAX_THREADS);
    }
    if (!wo_kernel_available(options->kernel)) {
        return wo_refuse(error, WO_NOWHERE, "kernel: this CPU lacks %s; its fastest is %s",
                         wo_kernel_name(options->kernel), wo_kernel_name(wo_kernel_fastest()));
    }
    return true;
}

bool wo_options_settle(const wo_options *given, wo_options *settled, wo_error *error) {
    *settled = given ? *given : wo_options_default();
    if (settled->battles == 0) {
        settled->battles = settled->precision > 0 ? WO_MAX_BATTLES : USUAL_BATTLES;
    }
    if (settled->kernel == WO_KERNEL_AUTO) {
        settled->kernel = wo_kernel_fastest();
    }
    return check(settled, error);
}

/* Each of these returns NULL, or what is wrong with the text. */

static const char *set_battles(wo_options *options, const char *text) {
    static const char SUFFIXES[] = "kKmMgGbBtT";
    static const int64_t FACTORS[] = {1000, 1000000, 1000000000, 1000000000, 1000000000000};
    size_t length = strlen(text);
    const char *suffix = length ? strchr(SUFFIXES, text[length - 1]) : NULL;
    char digits[64];
    snprintf(digits, sizeof digits, "%.*s", (int)WO_MIN(length - (suffix != NULL), 63), text);
    wo_fraction number = wo_whole(0);
    bool ok = suffix ? !wo_parse_fraction(digits, &number) &&
                           wo_fraction_multiply(number, wo_whole(FACTORS[(suffix - SUFFIXES) / 2]),
                                                &number)
                     : !wo_parse_whole(text, &number.numerator);
    options->battles = (uint64_t)number.numerator;
    return ok && number.denominator == 1 && number.numerator >= 1 &&
                   number.numerator <= WO_MAX_BATTLES
               ? NULL
               : "is not a whole number within the limits of 1 to 10^15, such as 500000, 10M or "
                 "1e9";
}

static const char *set_seed(wo_options *options, const char *text) {
    char *end;
    errno = 0;
    options->seed = strtoull(text, &end, 10);
    bool is_digits = wo_is_digit(*text) && !*end;
    return is_digits && !errno ? NULL : "is not a whole number from 0 to 18446744073709551615";
}

static const char *set_precision(wo_options *options, const char *text) {
    wo_fraction number;
    bool percent;
    if (wo_parse_percent(text, &number, &percent) || !percent || number.numerator <= 0) {
        return "is not a number above 0 with a % after it, such as 0.05%";
    }
    options->precision = (double)number.numerator / ((double)number.denominator * 100);
    return NULL;
}

static const char *set_threads(wo_options *options, const char *text) {
    int64_t number;
    if (wo_parse_whole(text, &number) || number < 1) {
        return "is not a whole number above 0";
    }
    options->threads = (int)WO_MIN(number, WO_MAX_THREADS + 1);
    return NULL;
}

static const char *set_kernel(wo_options *options, const char *text) {
    int index = wo_word_find(KERNELS, text);
    options->kernel = (wo_kernel)WO_MAX(index, 0);
    return index < 0 ? "is not a kernel" : NULL;
}

bool wo_options_set(wo_options *options, const char *name, const char *value, wo_error *error) {
    static const char *const NAMES[] = {"battles", "seed", "precision", "threads", "kernel", NULL};
    static const char *(*const SETTERS[])(wo_options *, const char *) = {
        set_battles, set_seed, set_precision, set_threads, set_kernel};
    wo_error_clear(error);
    int index = wo_word_find(NAMES, name);
    if (index < 0) {
        return wo_refuse(error, WO_NOWHERE, "unknown option '%.80s'%s", name,
                         wo_words_hint(NAMES, name).text);
    }
    wo_options changed = *options;
    const char *cause = SETTERS[index](&changed, value);
    if (cause) {
        return wo_refuse(error, WO_NOWHERE, "%s: '%.80s' %s%s", NAMES[index], value, cause,
                         SETTERS[index] == set_kernel ? wo_words_hint(KERNELS, value).text : "");
    }
    if (check(&changed, error)) {
        *options = changed;
    }
    return wo_ok(error);
}

/* What Debian's wasi-libc needs before the library can run on it. */
#include <stdint.h>

/* clang's 128-bit division is built with a stack protector, whose two names wasi-libc lacks. */
const uintptr_t __stack_chk_guard = 0xFF0A0D00;

void __stack_chk_fail(void) {
    __builtin_trap();
}

/* expat mixes this with the time, to salt its hash tables. */
int getpid(void) {
    return 1;
}

/* The page has no environment, and wasi-libc's own version ends the program on hearing so. */
char *getenv(const char *name) {
    (void)name;
    return 0;
}

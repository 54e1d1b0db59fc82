/* What Debian's wasi-libc needs before the library can run on it. */
#include <locale.h>
#include <stdint.h>

/* Its iconv writes UTF-8 with wctomb, and in the C locale garbles all but ASCII without a word. */
__attribute__((constructor)) static void use_utf8(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

/* clang's 128-bit division is built with a stack protector, whose two names wasi-libc lacks. */
const uintptr_t __stack_chk_guard = 0xFF0A0D00;

void __stack_chk_fail(void) {
    __builtin_trap();
}

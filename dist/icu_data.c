/* ICU's data, under the symbol where ICU looks for it. The build names the file. */
#include <unicode/utypes.h>

#define QUOTED(name) #name
#define SYMBOL(name) QUOTED(name)

#ifdef _WIN32
#define READ_ONLY ".section .rdata, \"dr\"\n"
#else
#define READ_ONLY ".section .rodata\n"
#endif

// clang-format off
__asm__(READ_ONLY
        ".balign 16\n"
        ".globl " SYMBOL(U_ICUDATA_ENTRY_POINT) "\n"
        SYMBOL(U_ICUDATA_ENTRY_POINT) ": .incbin \"" ICU_DATA_FILE "\"\n"
        ".text");
// clang-format on

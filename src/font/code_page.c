#include "font/code_page.h"

#include "base/compiler.h"

#include <unicode/ucnv.h>

static const struct {
    int number;
    const char *name, *encoding;
} charsets[] = {
    {0, "ANSI", "windows-1252"},         {77, "MAC", "macintosh"},         {128, "SHIFTJIS", "windows-932"},
    {129, "HANGUL", "windows-949"},      {129, "HANGEUL", "windows-949"},  {134, "GB2312", "windows-936"},
    {136, "CHINESEBIG5", "windows-950"}, {161, "GREEK", "windows-1253"},   {162, "TURKISH", "windows-1254"},
    {163, "VIETNAMESE", "windows-1258"}, {177, "HEBREW", "windows-1255"},  {178, "ARABIC", "windows-1256"},
    {186, "BALTIC", "windows-1257"},     {204, "RUSSIAN", "windows-1251"}, {222, "THAI", "windows-874"},
    {238, "EASTEUROPE", "windows-1250"}, {255, "OEM", "ibm-437"},
};

const char *code_page_numbered(int charset) {
    for (size_t i = 0; i < COUNT_OF(charsets); i++)
        if (charsets[i].number == charset)
            return charsets[i].encoding;
    return NULL;
}

const char *code_page_named(const char *charset) {
    for (size_t i = 0; i < COUNT_OF(charsets); i++)
        if (ucnv_compareNames(charset, charsets[i].name) == 0)
            return charsets[i].encoding;
    return NULL;
}

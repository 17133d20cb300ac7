/* The legacy encodings that Windows fonts name by a "charset". Each result is a name that ICU knows, or NULL
 * if the charset says nothing about characters. */
#pragma once

const char *code_page_numbered(int charset);
/* By the names that AngelCode's BMFont writes, such as "RUSSIAN". */
const char *code_page_named(const char *charset);

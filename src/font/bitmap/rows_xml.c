/* The XML form: an element for each row. */
#include "font/bitmap/rows.h"

#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    Sheet *sheet;
    Error *error;
    unsigned long failed_line; /* 0 until a row is refused */
} XmlReader;

static Slice trimmed(const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    return (Slice){text, length};
}

static void XMLCALL read_element(void *data, const char *name, const char **attributes) {
    XmlReader *reader = data;
    Row row = {.kind = row_kind_named(trimmed(name))};
    bool ok = true;
    for (; ok && *attributes; attributes += 2)
        ok = row_set_text(&row, row_key_named(&row, trimmed(attributes[0])), trimmed(attributes[1]),
                          reader->error);
    if (ok && row_add(reader->sheet, &row, reader->error))
        return;
    reader->failed_line = XML_GetCurrentLineNumber(reader->parser);
    XML_StopParser(reader->parser, XML_FALSE);
}

bool rows_read_xml(Sheet *sheet, Slice text, Error *error) {
    /* XML allows nothing before its declaration, but files have blank lines there. */
    unsigned long skipped_lines = 0;
    for (; text.length && *text.start != '<'; text.start++, text.length--)
        skipped_lines += *text.start == '\n';

    XmlReader reader = {XML_ParserCreate("UTF-8"), sheet, error, 0};
    if (!reader.parser)
        return FAIL_MEMORY(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetStartElementHandler(reader.parser, read_element);
    bool ok = XML_Parse(reader.parser, text.start, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !reader.failed_line) {
        reader.failed_line = XML_GetCurrentLineNumber(reader.parser);
        error_set(error, "bad XML: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    if (!ok)
        error_prefix(error, "line %lu", reader.failed_line + skipped_lines);
    XML_ParserFree(reader.parser);
    return ok;
}

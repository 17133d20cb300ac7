#include "text/markup/markup.h"

#include "base/hash.h"
#include "text/markup/tags.h"

typedef struct {
    const char *at, *end;
    const char *blamed; /* where an error is */
    MarkupHost *host;
    Word open_tags[MAX_MARKUP_DEPTH];
} Parser;

static bool take(Parser *parser, char c) {
    bool found = parser->at < parser->end && *parser->at == c;
    parser->at += found;
    return found;
}

static bool is_syntax(char c) {
    return c == '[' || c == ']' || c == '{' || c == '}';
}

static bool is_in_name(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || (c >= '0' && c <= '9') || c == '_' || c & 0x80;
}

static bool is_in_value(char c) {
    return !is_syntax(c) && c != ' ';
}

static bool is_in_quotes(char c) {
    return c != '"';
}

static bool is_in_text(char c) {
    return !is_syntax(c);
}

static bool is_space(char c) {
    return c == ' ';
}

ALWAYS_INLINE Word take_while(Parser *parser, bool (*belongs)(char)) {
    const char *start = parser->at, *at = start;
    while (at < parser->end && belongs(*at))
        at++;
    parser->at = at;
    return (Word){start, (size_t)(at - start), false};
}

/* After the opening brace. */
static bool read_placeholder(Parser *parser, Word *name, Error *error) {
    *name = take_while(parser, is_in_name);
    name->is_placeholder = true;
    return (name->length && take(parser, '}')) ||
           FAIL(error, "'{' must start a placeholder such as {name}: write {{ for a brace");
}

static bool read_value_if_any(Parser *parser, bool takes_spaces, Word *value, Error *error) {
    *value = (Word){0};
    if (!take(parser, '='))
        return true;
    if (take(parser, '{'))
        return read_placeholder(parser, value, error);
    bool quoted = take(parser, '"');
    *value = quoted         ? take_while(parser, is_in_quotes)
             : takes_spaces ? take_while(parser, is_in_text)
                            : take_while(parser, is_in_value);
    if (quoted)
        return take(parser, '"') || FAIL(error, "a quoted value has no closing \"");
    return value->length || FAIL(error, "'=' must be followed by a value");
}

static bool fail_tag(Error *error) {
    return FAIL(error, "'[' must start a tag such as [b] or [color=#fc0]: write [[ for a bracket");
}

static bool open_tag(Parser *parser, Error *error) {
    Tag tag;
    tag.name = take_while(parser, is_in_name);
    tag.attribute_count = 0;
    if (!tag.name.length)
        return fail_tag(error);
    if (!read_value_if_any(parser, tag_value_is_prose(tag.name), &tag.value, error))
        return false;
    while (take_while(parser, is_space).length && parser->at < parser->end && *parser->at != ']') {
        Word key = take_while(parser, is_in_name);
        if (!key.length || tag.attribute_count == MOST_ATTRIBUTES)
            return fail_tag(error);
        tag.attributes[tag.attribute_count].key = key;
        if (!read_value_if_any(parser, false, &tag.attributes[tag.attribute_count++].value, error))
            return false;
    }
    if (!take(parser, ']'))
        return fail_tag(error);

    uint32_t depth = parser->host->rich->depth;
    if (depth < MAX_MARKUP_DEPTH)
        parser->open_tags[depth] = tag.name;
    return tag_apply(&tag, parser->host, error);
}

static bool close_tag(Parser *parser, Error *error) {
    Rich *rich = parser->host->rich;
    Word name = take_while(parser, is_in_name);
    if (!take(parser, ']'))
        return fail_tag(error);
    Word open = rich->depth ? parser->open_tags[rich->depth - 1] : (Word){0};
    if (rich->depth &&
        (!name.length || (name.length == open.length && same_bytes(name.text, open.text, name.length))))
        return rich_close(rich, error);
    if (tag_stands_alone(name))
        return FAIL(error, "[%.*s] has no closing tag: remove [/%.*s]", WORD_IN_MESSAGE(name),
                    WORD_IN_MESSAGE(name));
    if (!rich->depth)
        return FAIL(error, "[/%.*s] has no open tag to close", WORD_IN_MESSAGE(name));
    return FAIL(error, "[/%.*s] comes where [/%.*s] is needed", WORD_IN_MESSAGE(name), WORD_IN_MESSAGE(open));
}

static bool parse_piece(Parser *parser, Error *error) {
    MarkupHost *host = parser->host;
    parser->blamed = parser->at;
    Word word = take_while(parser, is_in_text);
    if (word.length)
        return rich_add_text(host->rich, word.text, word.length, error);
    char c = *parser->at++;
    if (take(parser, c) || c == ']' || c == '}')
        return rich_add_text(host->rich, &c, 1, error);
    if (c == '{')
        return read_placeholder(parser, &word, error) && host->insert(host, word, error);
    return take(parser, '/') ? close_tag(parser, error) : open_tag(parser, error);
}

static bool parse(Parser *parser, Error *error) {
    while (parser->at < parser->end)
        if (!parse_piece(parser, error))
            return false;
    if (!parser->host->rich->depth)
        return true;
    Word open = parser->open_tags[parser->host->rich->depth - 1];
    parser->blamed = open.text - 1;
    return FAIL(error, "[%.*s] is never closed: add [/%.*s]", WORD_IN_MESSAGE(open), WORD_IN_MESSAGE(open));
}

bool markup_parse(const char *text, size_t length, MarkupHost *host, Error *error) {
    Parser parser;
    parser.at = parser.blamed = text;
    parser.end = text + length;
    parser.host = host;
    if (parse(&parser, error))
        return true;
    /* The excerpt ends on a whole character. */
    Word near = {parser.blamed, 0, false};
    while (near.text + near.length < parser.end &&
           (near.length < 24 || (near.length < 27 && (near.text[near.length] & 0xC0) == 0x80)))
        near.length++;
    error_prefix(error, "markup at byte %zu, near \"%.*s\"", (size_t)(near.text - text) + 1,
                 WORD_IN_MESSAGE(near));
    return false;
}

/* What the bindings of templates and of span tables share. */
#pragma once

#include "bind/core/module.h"
#include "text/markup/markup.h"

/* The stack of bonsai.markup. Its values and links may be nil. */
enum { MARKUP_SOURCE = 1, MARKUP_VALUES, MARKUP_LINKS, MARKUP_BUILDER, MARKUP_SPELLED };

/* Each of these takes the value on top of the stack, and on success leaves the stack as high as it was. */

/* A string, number, markup or image. Isolated text cannot change the direction of what is around it. */
bool add_value(lua_State *L, Rich *rich, bool is_isolated, Error *error);
/* A span table, with the list of what is in it. */
bool add_span_table(lua_State *L, Rich *rich, Error *error);
/* A font, icon or style, or the name that it was defined under; anything for a link or an event. */
bool apply_named(lua_State *L, Rich *rich, NamedKind kind, Error *error);

/* Pushes the table of the fonts, icons or styles that have been defined. */
void push_definitions(lua_State *L, NamedKind kind);

/* Raises unless the value on top of the stack is of that kind. */
void check_named(lua_State *L, NamedKind kind);

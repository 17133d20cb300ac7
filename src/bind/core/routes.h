#pragma once

#include "bind/core/box.h"

/* Puts the specs' route switches in the registry, as "bonsai.routes". They are no part of the interface. */
void open_routes(lua_State *L);

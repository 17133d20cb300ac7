/* A window's methods that draw nothing. They are the same on both paths. */
#pragma once

#include "bind/window/window.h"

extern const luaL_Reg window_input_methods[], window_state_methods[], window_service_methods[];

/* Reads the host's functions from the options of bonsai.attach, and pushes the user value that keeps them. */
void push_host_services(lua_State *L, int options);

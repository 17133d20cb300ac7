#include "bind/core/routes.h"

#include "base/routes.h"
#include "bind/core/args.h"

#define ROUTE_NAME(constant, name) name,
static const char *const route_names[] = {ROUTES(ROUTE_NAME) NULL};

/* Closes the routes that the arguments name, and opens the others. `true` closes all. */
static int close_routes(lua_State *L) {
    route_switches.closed = route_switches.lacking;
    for (int i = 1; i <= lua_gettop(L); i++)
        route_switches.closed |= lua_isboolean(L, i) ? ~0u : 1u << check_choice(L, i, "route", route_names);
    return 0;
}

/* Starts or stops watching, and returns the set of the routes that were taken since the last call. */
static int watch_routes(lua_State *L) {
    route_switches.is_watched = check_boolean(L, 1, "on");
    lua_newtable(L);
    for (Route route = 0; route < ROUTE_COUNT; route++)
        if (route_switches.taken & 1u << route)
            set_boolean(L, route_names[route], true);
    route_switches.taken = 0;
    return 1;
}

void open_routes(lua_State *L) {
    if (!route_switches.lacking && !lua_has_known_layout(L))
        route_switches.closed = route_switches.lacking = 1u << ROUTE_VALUES_IN_PLACE;
    static const luaL_Reg functions[] = {{"close", close_routes}, {"watch", watch_routes}, {NULL, NULL}};
    lua_newtable(L);
    add_functions(L, functions);
    lua_setfield(L, LUA_REGISTRYINDEX, "bonsai.routes");
}

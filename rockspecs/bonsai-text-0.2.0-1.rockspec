rockspec_format = "3.0"
package = "bonsai-text"
version = "0.2.0-1"

-- To install by URL, put the repository's here.
source = { url = "git+file://.", tag = "v0.2.0" }

description = {
  summary = "Fast text and HUDs with OpenGL",
  detailed = [[
    Draws shaped text in any language from outline and bitmap fonts: through a geometry shader where the
    hardware has one, and in immediate mode where it does not.
  ]],
  license = "MIT",
  labels = { "graphics", "opengl", "font", "text", "game" },
}

-- Lua 5.4, Lua 5.5 or LuaJIT 2.1, which LuaRocks counts as 5.1. The build refuses Lua 5.1 itself.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6" }

build = {
  type = "make",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
  },
  install_variables = {
    LIBDIR = "$(LIBDIR)",
    LUADIR = "$(LUADIR)",
    BINDIR = "$(BINDIR)",
  },
  -- A DLL must be linked to Lua's.
  platforms = { windows = { variables = { LUA_LIBS = "$(LUA_LIBDIR)/$(LUALIB)" } } },
}

test = { type = "command", command = "make spec" }

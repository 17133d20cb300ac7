# What the build needs on each system. SYSTEM_PROVIDES names the libraries that need no pkg-config there.

MACHINE := $(shell $(CC) -dumpmachine)
ifneq ($(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),)
MODULE_SUFFIX = .dll
MODULE_FLAGS = -shared
SYSTEM_CFLAGS = -D__USE_MINGW_ANSI_STDIO
# A DLL cannot leave Lua's functions for the program to supply.
LUA_LIBS ?= $(shell pkg-config --libs lua5.4 2>/dev/null || pkg-config --libs lua)
SYSTEM_LIBS = $(LUA_LIBS) -lglu32 -lopengl32 -lshell32
SYSTEM_PROVIDES = glu
else ifneq ($(findstring apple,$(MACHINE)),)
MODULE_SUFFIX = .so
MODULE_FLAGS = -shared -undefined dynamic_lookup
HOMEBREW := $(shell brew --prefix 2>/dev/null)
# Homebrew keeps these two out of its main folders.
PKG_CONFIG_ENV = PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$(HOMEBREW)/opt/icu4c/lib/pkgconfig:$(HOMEBREW)/opt/expat/lib/pkgconfig"
SYSTEM_CFLAGS = -DGL_SILENCE_DEPRECATION -isystem $(HOMEBREW)/include
SYSTEM_LIBS = -L$(HOMEBREW)/lib -framework OpenGL
SYSTEM_PROVIDES = glu
else
MODULE_SUFFIX = .so
# Drivers and libraries keep pointers into the module after Lua has unloaded it.
MODULE_FLAGS = -shared -Wl,-z,nodelete
endif

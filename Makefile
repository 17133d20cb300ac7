# make            build/release/bonsai/core.so
# make demo       install missing system packages, build, and run the demo
# make test       install missing system packages, build, and run the specs
# make spec       run the specs, or only SPEC=spec/x_spec.lua
# make sanitize   the same under ASan and UBSan
# make random-calls  every function with random arguments, under the sanitizers, for SEEDS=200 seeds
# make soak       FRAMES=100000 frames, with the heap and GL's objects counted
# make drivers    the drawing specs on softpipe and on three kinds of old hardware
# make newest     the specs on the newest libraries, from conda-forge
# make luajit     the specs on LuaJIT and in LÖVE; make lua55 runs the docs on Lua 5.5
# make love       the folder to copy into a LÖVE game
# make dist       the bonsai command with Lua and all its libraries, for Linux and for Windows
# make windows    the specs under Wine
# make macos      compile every file for macOS
# make lint       formatting, static analysis and warnings
# make pictures   the pictures in docs/images
# make fuzz       the parsers under libFuzzer, ten minutes each
# make bench      speed beside LÖVE and Dear ImGui

BUILD ?= build/release
CFLAGS ?= -O2 -g
LUA ?= lua5.4
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4 2>/dev/null)

ifdef DIST_SYSTEM
include dist/settings.mk
endif
include scripts/systems.mk

LINKED := $(filter-out $(SYSTEM_PROVIDES),$(shell awk '$$1 == "build" { for (i = 3; i <= NF; i++) print $$i }' scripts/packages.txt))
PKG_MODULES := $(filter-out -l%,$(LINKED))
# On Windows, SDL's flags would also give the module a main function and hide the console.
NOT_FOR_A_MODULE = -Dmain=SDL_main -lmingw32 -lSDL2main -mwindows
library_flags = $(filter-out $(NOT_FOR_A_MODULE),$(shell $(PKG_CONFIG_ENV) pkg-config $(1) $(PKG_MODULES) 2>/dev/null))
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(LUA_CFLAGS) $(call library_flags,--cflags))
LIBRARY_LIBS := $(call library_flags,--libs) $(filter -l%,$(LINKED)) $(SYSTEM_LIBS) -lm
SOURCE_FLAGS = -std=c11 -D_DEFAULT_SOURCE -Wall -Wextra -Isrc -I$(BUILD) $(SYSTEM_CFLAGS) $(LIBRARY_CFLAGS) $(CPPFLAGS)
# Kept apart from CFLAGS, which LuaRocks replaces. SLP makes wide loads of fields that were just stored, which stall.
CODE_FLAGS = -fPIC -fvisibility=hidden -fno-plt -fno-math-errno -fno-tree-slp-vectorize -flto=auto

# For a make of our own: one job to a core, unless the user has chosen.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
MAKEFLAGS += --no-print-directory

SOURCES := $(sort $(shell find src -name "*.c"))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
SHADERS := $(patsubst %,$(BUILD)/%.inc,$(wildcard shaders/*))
MODULE = $(BUILD)/bonsai/core$(MODULE_SUFFIX)

# Lua finds this checkout's modules from any folder.
RUN_ENV = LUA_CPATH='$(abspath $(BUILD))/?$(MODULE_SUFFIX);;' LUA_PATH='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;$(CURDIR)/?.lua;;'

.PHONY: all libraries install demo pictures test clean
.DELETE_ON_ERROR:

all: $(MODULE)

$(MODULE): $(OBJECTS)
	@mkdir -p $(@D)
	@echo "link $@"
	@$(CC) $(MODULE_FLAGS) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS)

$(OBJECTS): $(BUILD)/%.o: %.c | libraries $(SHADERS)
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The file's bytes and a NUL, as the body of an array's initialiser.
$(SHADERS): $(BUILD)/%.inc: %
	@mkdir -p $(@D)
	@{ od -An -v -td1 $< | sed -E 's/[0-9]+/&,/g'; echo 0; } > $@

libraries:
	@CC='$(CC) $(SYSTEM_CFLAGS) $(CPPFLAGS)' $(PKG_CONFIG_ENV) scripts/check-libraries $(LINKED)

# LuaRocks gives the three folders.
install: $(MODULE)
	$(if $(and $(LIBDIR),$(LUADIR),$(BINDIR)),,$(error install with: luarocks --lua-version 5.4 make))
	mkdir -p "$(LIBDIR)/bonsai" "$(LUADIR)/bonsai/examples" "$(BINDIR)"
	cp $(MODULE) "$(LIBDIR)/bonsai/"
	cp -R lua/bonsai "$(LUADIR)/"
	cp examples/*.lua "$(LUADIR)/bonsai/examples/"
	cp bin/bonsai "$(BINDIR)/"

# These two build in a new make, which sees the packages that were just installed.
demo:
	@scripts/install-packages build run
	@$(MAKE) $(JOBS) all
	@$(RUN_ENV) $(LUA) bin/bonsai demo --out build/demo.png

SHOT = $(RUN_ENV) $(LUA) bin/bonsai shot

pictures: $(MODULE)
	mkdir -p docs/images
	$(SHOT) examples/demo.lua docs/images/demo.png --time 4
	$(SHOT) examples/dialogue.lua docs/images/dialogue.png --time 4 --size 800x450
	sed -n '/^-- hud.lua, finished/,/^```/p' docs/tutorial.md | sed '$$d' >build/tutorial.lua
	$(SHOT) build/tutorial.lua docs/images/tutorial.png --time 1 --size 800x450
	$(SHOT) examples/pixel.lua docs/images/pixel.png --size 640x360 --time 0.2
	for name in settings inventory scoreboard novel; do \
		$(SHOT) examples/$$name.lua docs/images/$$name.png --size 640x360 --time 2 || exit; done
	$(RUN_ENV) $(LUA) scripts/draw-gallery.lua
	$(RUN_ENV) $(LUA) examples/effects.lua docs/images/effects.png
	$(RUN_ENV) $(LUA) examples/languages.lua docs/images/languages.png

test:
	@scripts/install-packages build run test
	@$(MAKE) $(JOBS) spec

clean:
	rm -rf build

include spec/spec.mk scripts/lint.mk bench/bench.mk fuzz/fuzz.mk scripts/newest.mk dist/dist.mk scripts/luas.mk
-include $(OBJECTS:.o=.d)

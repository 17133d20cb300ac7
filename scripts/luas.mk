# The other two Luas.
#
# make love     build/love/bonsai, the folder to copy into a LÖVE game; LOVE_FOLDER=game writes it there
# make luajit   the specs on LuaJIT, and in LÖVE; those tagged #lua54 are about what only Lua 5.4 has
# make lua55    the docs' blocks and the demo on Lua 5.5, which needs micromamba

LUAJIT_BUILD ?= build/luajit
LOVE_FOLDER ?= build/love
LUA55 ?= $(CURDIR)/build/conda/lua55

.PHONY: love luajit lua55 luajit-module

# LuaRocks builds in one folder for every Lua, so a change of Lua's headers compiles the bindings again.
ifeq ($(BUILD),build/rock)
LUA_STAMP := $(BUILD)/lua-$(firstword $(shell echo '$(LUA_CFLAGS)' | cksum)).stamp
$(filter $(BUILD)/src/bind/%,$(OBJECTS)): $(LUA_STAMP)
$(LUA_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/lua-*.stamp && touch $@
endif

# The specs' C programs ask pkg-config for lua5.4, so LuaJIT goes first under that name.
ON_LUAJIT = PKG_CONFIG_PATH=$(abspath $(LUAJIT_BUILD))/overlay:$$PKG_CONFIG_PATH $(MAKE) $(JOBS) BUILD=$(LUAJIT_BUILD)

$(LUAJIT_BUILD)/overlay/lua5.4.pc:
	@pkg-config --exists luajit || { echo "this needs LuaJIT's headers (on Debian and Ubuntu: apt-get install libluajit-5.1-dev)" >&2; exit 1; }
	@mkdir -p $(@D)
	@printf 'Name: LuaJIT\nDescription: In place of Lua 5.4\nVersion: 2.1\nRequires: luajit\n' >$@

# The specs' C is written for Lua 5.4's API too.
$(LUAJIT_BUILD)/programs/spec/% $(LUAJIT_BUILD)/failing/%: private SOURCE_FLAGS += -D_GNU_SOURCE= -include bind/core/lua_api.h

luajit-module: $(LUAJIT_BUILD)/overlay/lua5.4.pc
	@$(ON_LUAJIT) all

love: luajit-module
	@mkdir -p "$(LOVE_FOLDER)/bonsai"
	@cp -R $(filter-out %/cli,$(wildcard lua/bonsai/*)) $(LUAJIT_BUILD)/bonsai/core$(MODULE_SUFFIX) "$(LOVE_FOLDER)/bonsai/"
	@mv "$(LOVE_FOLDER)/bonsai/love/load_core.lua" "$(LOVE_FOLDER)/bonsai/core.lua"
	@echo "wrote $(LOVE_FOLDER)/bonsai"

luajit: $(LUAJIT_BUILD)/overlay/lua5.4.pc
	@$(ON_LUAJIT) spec PROGRAMS=$(LUAJIT_BUILD)/programs LUA=$(CURDIR)/spec/support/luajit/run \
		SPEC_ENV="SPEC_LUA=$(CURDIR)/spec/support/luajit/run SPEC_CPATH='$$(luajit -E -e 'print(package.cpath)')'" \
		BUSTED_FLAGS="--exclude-tags=lua54 $(BUSTED_FLAGS)"

$(LUA55)/bin/lua:
	micromamba create -q -y -p $(LUA55) -c conda-forge lua=5.5

# Debian's busted does not load on 5.5, so it stays on 5.4 and starts 5.5 for each block.
lua55: $(LUA55)/bin/lua
	@$(MAKE) $(JOBS) demo-on-lua55 BUILD=build/lua55 LUA_CFLAGS=-I$(LUA55)/include
	@$(MAKE) $(JOBS) spec SPEC=spec/docs/docs_spec.lua \
		SPEC_ENV="SPEC_LUA=$< LUA_CPATH_5_5='$(CURDIR)/build/lua55/?$(MODULE_SUFFIX)'"

.PHONY: demo-on-lua55
demo-on-lua55: $(MODULE)
	@$(RUN_ENV) $(LUA55)/bin/lua bin/bonsai demo --out $(BUILD)/demo.png

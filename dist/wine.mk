# Runs the specs under Wine, on a DLL that a plain lua.exe loads, as it would load the rock.

.PHONY: wine-spec

WINE_PROGRAMS = $(BUILD)/programs
PORTABLE_PROGRAMS = $(WINE_PROGRAMS)/examples/host/host.exe $(addprefix $(WINE_PROGRAMS)/spec/support/, \
	freetype_glyph.exe shortcut_check.exe foreign_hosts.dll gl_host.dll gl_state.dll icu_breaks.dll icu_version.dll probes.dll)
LFS = $(DIST_CACHE)/source/lua-filesystem
HERE = Z:$(CURDIR)
WINE_LUA_FOLDERS = $(HERE)/lua $(HERE) $(HERE)/spec/support/wine Z:/usr/share/lua/5.4

# With the manifest, Lua's own functions take UTF-8, which the specs need to make their files. Most hosts have none.
$(BUILD)/lua.exe: $(BUILD)/manifest.o
$(BUILD)/lua.exe $(BUILD)/ansi-lua.exe: $(PREFIX)/bin/lua54.dll
	@mkdir -p $(@D)
	@cp $(PREFIX)/bin/lua54.dll $(@D)
	@$(CC) -O2 $(LIBRARY_CFLAGS) -o $@ $(DIST_CACHE)/source/lua5.4/src/lua.c $(filter %.o,$^) -L$(PREFIX)/lib -llua

$(BUILD)/lfs.dll:
	@mkdir -p $(@D)
	@APT_FOLDER=$(DIST_CACHE)/apt dist/fetch-source lua-filesystem $(LFS)
	@$(CC) -O2 -w -shared $(LIBRARY_CFLAGS) -o $@ $(LFS)/src/lfs.c -L$(PREFIX)/lib -llua

$(WINE_PROGRAMS)/spec/support/shortcut_check.exe: $(SHORTCUT_SOURCES) $(BUILD)/icu_data.o

$(WINE_PROGRAMS)/%.exe: %.c
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(CFLAGS) -o $@ $^ $(LIBRARY_LIBS)

$(WINE_PROGRAMS)/%.dll: %.c $(BUILD)/icu_data.o
	@mkdir -p $(@D)
	@$(CC) -shared $(SOURCE_FLAGS) $(CFLAGS) -o $@ $^ $(LIBRARY_LIBS)

# $(call under_wine,PROGRAM,SPECS)
under_wine = LUA_CPATH='$(HERE)/$(BUILD)/?.dll' PROGRAMS=$(WINE_PROGRAMS) SPEC_LUA=$(1) WINEPATH='$(HERE)/$(BUILD)' \
	LUA_PATH='$(subst ; ,;,$(foreach folder,$(WINE_LUA_FOLDERS),$(folder)/?.lua;$(folder)/?/init.lua;))./?.lua' \
	dist/with-wine $(abspath $(BUILD))/prefix $(BUILD)/$(1) "$$(command -v busted)" -o plainTerminal $(BUSTED_FLAGS) $(2)

wine-spec: $(MODULE) $(BUILD)/lua.exe $(BUILD)/ansi-lua.exe $(BUILD)/lfs.dll $(PORTABLE_PROGRAMS)
	@$(call under_wine,lua.exe,$(SPEC))
	@$(if $(SPEC),,$(call under_wine,ansi-lua.exe,spec/base/files_spec.lua))

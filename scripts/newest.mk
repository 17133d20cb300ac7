# `make newest` builds against conda-forge's newest libraries, and runs the specs on them. It needs micromamba.

NEWEST ?= $(CURDIR)/build/conda/newest
NEWEST_PACKAGES = lua=5.4 freetype harfbuzz icu fontconfig sdl2 sdl2_image glew libglu expat jansson libdeflate

.PHONY: newest

# Specs find Lua and hb-shape by name, so `overlay` puts the environment's first, under Debian's names.
# Lua's own folders link to Debian's, which hold busted.
$(NEWEST)/overlay: scripts/newest.mk
	[ -d $(NEWEST)/conda-meta ] || micromamba create -q -y -p $(NEWEST) -c conda-forge $(NEWEST_PACKAGES)
	mkdir -p $@ $(NEWEST)/share/lua $(NEWEST)/lib/lua
	ln -sf ../bin/lua $@/lua5.4
	ln -sf ../bin/hb-shape $@/hb-shape
	ln -sf ../lib/pkgconfig/lua.pc $@/lua5.4.pc
	rm -rf $(NEWEST)/share/lua/5.4 $(NEWEST)/lib/lua/5.4
	ln -s /usr/share/lua/5.4 $(NEWEST)/share/lua/5.4
	ln -s /usr/lib/$$($(CC) -print-multiarch)/lua/5.4 $(NEWEST)/lib/lua/5.4
	touch $@

# Mesa loads the system's libstdc++ if it comes first, and that one is too old for the newest ICU.
newest: $(NEWEST)/overlay
	@PATH="$<:$$PATH" PKG_CONFIG_PATH=$<:$(NEWEST)/lib/pkgconfig:$(NEWEST)/share/pkgconfig LD_RUN_PATH=$(NEWEST)/lib \
		$(MAKE) $(JOBS) spec BUILD=build/newest PROGRAMS=build/newest/programs \
		SPEC_ENV=LD_PRELOAD=$(NEWEST)/lib/libstdc++.so.6

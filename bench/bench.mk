# `make bench` and `make profile`; `make bench BENCH=--help` lists their options.

NATIVE = $(BUILD)/bench/native
PEERS = $(NATIVE)/stage.so $(NATIVE)/floor.so $(NATIVE)/naive.so \
	$(if $(shell pkg-config --exists imgui && echo yes),$(NATIVE)/imgui.so) \
	$(if $(shell pkg-config --exists pangocairo && echo yes),$(NATIVE)/pango.so)
UNDER_XVFB = env -u WAYLAND_DISPLAY -u BONSAI_HEADLESS xvfb-run -a -s '-screen 0 1280x720x24'

SCENE ?= static
ENGINE ?= geometry
FRAMES ?= 1000

.PHONY: bench profile

bench: $(MODULE) $(PEERS) $(if $(shell pkg-config --exists luajit && echo yes),luajit-module)
	@$(RUN_ENV) $(UNDER_XVFB) $(LUA) bench/run.lua $(BENCH)

profile: $(MODULE) $(PEERS)
	@$(if $(findstring /,$(SCENE)),$(RUN_ENV) $(LUA) bench/assets.lua)
	@$(RUN_ENV) GALLIUM_NOOP=1 GALLIUM_THREAD=0 $(UNDER_XVFB) $(TOOL) $(LUA) bench/work.lua $(ENGINE) loop $(FRAMES) $(SCENE)

$(NATIVE)/stage.so: $(filter $(BUILD)/src/window/% $(BUILD)/src/base/%,$(OBJECTS))
$(NATIVE)/pango.so: PEER_FLAGS = $(shell pkg-config --cflags --libs pangocairo)

$(NATIVE)/%.so: bench/native/%.c bench/native/call.h
	@mkdir -p $(@D)
	$(CC) -shared -fPIC -fno-plt -flto $(SOURCE_FLAGS) $(CFLAGS) -o $@ $< $(filter %.o,$^) $(LIBRARY_LIBS) $(PEER_FLAGS)

$(NATIVE)/imgui.so: bench/native/imgui.cpp bench/native/imgui_hud.cpp bench/native/call.h
	@mkdir -p $(@D)
	$(CXX) -shared -fPIC -fno-plt -Wl,-Bsymbolic -Wall -Wextra $(LUA_CFLAGS) $(CFLAGS) -o $@ $(filter %.cpp,$^) \
		$$(pkg-config --cflags --libs imgui gl)

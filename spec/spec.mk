# The targets that run specs, and the C programs that specs ask for through support/process.lua.

PROGRAMS ?= build/programs

.PHONY: spec sanitize random-calls soak drivers

# Specs that need a display start their own.
spec: $(MODULE)
	@env -u DISPLAY -u WAYLAND_DISPLAY $(RUN_ENV) $(SPEC_ENV) $(LUA) "$$(command -v busted)" $(BUSTED_FLAGS) $(SPEC)

SANITIZER_FLAGS = -O1 -g -fno-omit-frame-pointer -fno-lto -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all
KEEP_LIBRARIES = $(PROGRAMS)/spec/support/keep_libraries.so
# ASan must find C++'s exception functions as it starts, and Lua does not link them.
PRELOAD = $(foreach library,libasan.so libstdc++.so,$(shell $(CC) -print-file-name=$(library))) $(abspath $(KEEP_LIBRARIES))

# ASan guesses the size of a library's thread-local storage, and the leak check crashes when it guesses wrong.
sanitize: $(KEEP_LIBRARIES)
	@$(MAKE) $(JOBS) spec BUILD=build/sanitize CFLAGS='$(SANITIZER_FLAGS)' SPEC_ENV="LD_PRELOAD='$(PRELOAD)' \
		ASAN_OPTIONS=allocator_may_return_null=1:intercept_tls_get_addr=0 UBSAN_OPTIONS=print_stacktrace=1 \
		LSAN_OPTIONS=suppressions='$(CURDIR)/spec/support/leaks.txt':print_suppressions=0"

# The specs that have a short form in `make spec`, at length.
SEEDS ?= 200
FRAMES ?= 100000

random-calls:
	@SEEDS=$(SEEDS) $(MAKE) sanitize SPEC=spec/robustness/random_calls_spec.lua

soak:
	@FRAMES=$(FRAMES) $(MAKE) spec SPEC=spec/robustness/soak_spec.lua

# Mesa's second rasteriser; then no geometry shaders; no texture arrays or free sizes; no shaders or framebuffers.
# Some specs need both paths, or multisampling.
NEED_A_FULL_DRIVER = $(patsubst %,spec/render/%_spec.lua,paths examples gl_calls host_targets)
DRAWING_SPECS = $(or $(SPEC),$(filter-out $(NEED_A_FULL_DRIVER),$(wildcard spec/render/*_spec.lua spec/*/*_pixels_spec.lua)))
OLD_EXTENSIONS = MESA_EXTENSION_OVERRIDE='-GL_EXT_texture_array -GL_ARB_texture_non_power_of_two -GL_ARB_framebuffer_object'
DRIVER_softpipe = GALLIUM_DRIVER=softpipe
DRIVER_gl31 = MESA_GL_VERSION_OVERRIDE=3.1 MESA_GLSL_VERSION_OVERRIDE=140
DRIVER_gl21 = MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120 $(OLD_EXTENSIONS)
DRIVER_gl14 = MESA_GL_VERSION_OVERRIDE=1.4 MESA_EXTENSION_MAX_YEAR=1999 $(OLD_EXTENSIONS)

drivers: driver-softpipe driver-gl31 driver-gl21 driver-gl14

driver-%: $(MODULE)
	@echo "== $*"
	@$(DRIVER_$*) $(MAKE) spec SPEC='$(DRAWING_SPECS)' \
		BUSTED_FLAGS='--helper=spec/support/old_hardware.lua $(BUSTED_FLAGS)'

$(PROGRAMS)/%.so: %.c
	@mkdir -p $(@D)
	@$(CC) -shared -fPIC $(SOURCE_FLAGS) $(CFLAGS) -o $@ $< -Wl,--as-needed $(LIBRARY_LIBS)

# The shortcut's checker is built from the module's own files for shaping.
SHORTCUT_SOURCES = $(wildcard src/text/shape/shortcut/*.c) $(patsubst %,src/text/shape/%.c,shaper words piles run_cache) \
	src/text/unicode/properties.c src/text/unicode/language.c src/font/coverage.c \
	$(patsubst %,src/base/%.c,cache error map routes serial vec)
$(PROGRAMS)/spec/support/shortcut_check: $(SHORTCUT_SOURCES) $(shell find src/text src/base -name '*.h')

$(PROGRAMS)/%: %.c
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(CFLAGS) -o $@ $(filter %.c,$^) -Wl,--as-needed $(LIBRARY_LIBS) $$(pkg-config --libs lua5.4)

# The module again, with allocations that a spec can make fail, on a driver that admits to only what GL promises.
$(BUILD)/failing/bonsai/core.so: spec/support/failing_memory.c spec/support/least_gl.c $(OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(MODULE_FLAGS) $(SOURCE_FLAGS) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) \
		-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=hb_buffer_create,--wrap=glGetIntegerv

# make            build/release/bonsai/core.so
# make spec       the specs, or only SPEC=spec/x_spec.lua
# make sanitize   the same under ASan and UBSan, built in build/sanitize

BUILD ?= build/release
CFLAGS ?= -O2 -g
LUA ?= lua5.4
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4)
LIBRARIES = freetype2 harfbuzz icu-uc icu-i18n fontconfig sdl2 SDL2_image glew expat jansson

# Apart from CFLAGS, which LuaRocks replaces.
CODE_FLAGS = -fPIC -fvisibility=hidden -fno-plt -fno-math-errno -flto=auto
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(LUA_CFLAGS) $(shell pkg-config --silence-errors --cflags $(LIBRARIES)))
LIBRARY_LIBS := $(shell pkg-config --silence-errors --libs $(LIBRARIES)) -lm
SOURCE_FLAGS = -std=c11 -D_DEFAULT_SOURCE -Wall -Wextra -Isrc -I$(BUILD) $(LIBRARY_CFLAGS)

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
# Input is a set of methods of the window type, and links only with it.
SOURCES := $(filter-out $(if $(wildcard src/bind/window.c),,src/bind/input.c),$(SOURCES))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
SHADERS := $(patsubst %,$(BUILD)/%.inc,$(wildcard shaders/*))
MODULE = $(BUILD)/bonsai/core.so

.PHONY: all spec sanitize clean
.DELETE_ON_ERROR:

all: $(MODULE)

$(MODULE): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS) -Wl,-z,nodelete -o $@ $^ $(LIBRARY_LIBS)

$(OBJECTS): $(BUILD)/%.o: %.c | $(SHADERS)
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The file's bytes and a NUL, as the body of an array's initialiser.
$(SHADERS): $(BUILD)/%.inc: %
	@mkdir -p $(@D)
	@{ od -An -v -td1 $< | sed -E 's/[0-9]+/&,/g'; echo 0; } > $@

-include $(OBJECTS:.o=.d)

clean:
	rm -rf build

# Specs

RUN_ENV = LUA_CPATH='$(abspath $(BUILD))/?.so;;' LUA_PATH='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;$(CURDIR)/?.lua;;'

spec: $(MODULE)
	@$(RUN_ENV) $(SANITIZER_ENV) $(LUA) "$$(command -v busted)" $(BUSTED_FLAGS) $(SPEC)

SANITIZER_FLAGS = -O1 -g -fno-omit-frame-pointer -fno-lto -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all
KEEP_LIBRARIES = $(abspath build/sanitize/keep_libraries.so)

$(KEEP_LIBRARIES): spec/support/keep_libraries.c
	@mkdir -p $(@D)
	$(CC) -shared -fPIC -o $@ $<

sanitize: $(KEEP_LIBRARIES)
	@$(MAKE) --no-print-directory spec BUILD=build/sanitize CFLAGS='$(SANITIZER_FLAGS)' SANITIZER_ENV=" \
		LD_PRELOAD='$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so) $(KEEP_LIBRARIES)' \
		ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
		LSAN_OPTIONS=suppressions=$(CURDIR)/spec/support/leaks.txt:print_suppressions=0"

-include bench/bench.mk

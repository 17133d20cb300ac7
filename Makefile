BUILD ?= build/release
CFLAGS ?= -O2 -g
LIBRARIES = freetype2 harfbuzz icu-uc icu-i18n fontconfig sdl2 SDL2_image glew expat jansson
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4)
ALL_CFLAGS := -std=c11 -fPIC -fvisibility=hidden -fno-plt -fno-math-errno -flto -Isrc -I$(BUILD) -MMD -Wall -Wextra \
	$(LUA_CFLAGS) $(shell pkg-config --cflags $(LIBRARIES)) $(CFLAGS)
SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/bonsai/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -flto $(CFLAGS) -Wl,-z,nodelete -o $@ $^ $(shell pkg-config --libs $(LIBRARIES)) -lm

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c -o $@ $<

-include $(OBJECTS:.o=.d)

# `make lint` runs them all, and goes on after one fails.

LINTS = lint-format lint-warnings lint-tidy lint-lua lint-types lint-shaders
LUALS ?= $(firstword $(wildcard build/conda/luals/bin/lua-language-server) lua-language-server)
C_FILES = $(shell find $(wildcard src dist spec fuzz bench examples) -name '*.[ch]' -o -name '*.cpp')
PROGRAM_SOURCES = $(filter-out src/% dist/icu_data.c,$(filter %.c,$(C_FILES)))

.PHONY: lint $(LINTS)

lint:
	@$(MAKE) $(JOBS) --keep-going --output-sync=target $(LINTS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

# Without LTO, which would put off the optimiser's warnings, and drop those for code that is not used.
lint-warnings:
	@$(MAKE) -s all BUILD=build/lint CFLAGS='-O2 -fno-lto -Werror'
	@$(CC) $(SOURCE_FLAGS) $$(pkg-config --cflags pangocairo) -Werror -fsyntax-only $(PROGRAM_SOURCES)

# A file is analysed again only when its object, which depends on its headers, is rebuilt.
lint-tidy: $(OBJECTS:.o=.tidy)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
	@touch $@

# Not ".", since luacheck would follow the Wine prefix in build/ to the whole disk.
lint-lua:
	@luacheck --quiet $(filter-out build/,$(wildcard */)) $(wildcard bin/*)

lint-types:
	@$(LUALS) --check lua --configpath "$(CURDIR)/.luarc.json" --checklevel Warning --logpath build/luals-log

lint-shaders:
	@scripts/check-shaders

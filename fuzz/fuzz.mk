# `make fuzz [FUZZ_SECONDS=600] [FUZZ_TARGET=grid]` runs each fuzz/*.c under libFuzzer, ASan and UBSan.
# What it learns stays in build/fuzz/corpus, and an input that fails is saved in build/fuzz/findings.

FUZZ_SECONDS ?= 600
FUZZ_TARGET ?= $(basename $(notdir $(wildcard fuzz/*.c)))
FUZZ_FLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS := $(patsubst %.c,build/fuzz/%.o,$(filter src/base/% src/image/% src/font/% src/text/%,$(SOURCES)))
FUZZ_PROGRAMS := $(patsubst fuzz/%.c,build/fuzz/bin/%,$(wildcard fuzz/*.c))

.PHONY: fuzz

fuzz:
	@scripts/install-packages build fuzz
	@$(MAKE) $(JOBS) $(FUZZ_TARGET:%=build/fuzz/bin/%)
	@for target in $(FUZZ_TARGET); do \
		echo "fuzz $$target for $(FUZZ_SECONDS) s"; \
		mkdir -p build/fuzz/corpus/$$target build/fuzz/findings; \
		build/fuzz/bin/$$target -max_total_time=$(FUZZ_SECONDS) -timeout=10 -malloc_limit_mb=512 -verbosity=0 \
			-print_final_stats=1 -artifact_prefix=build/fuzz/findings/$$target- \
			build/fuzz/corpus/$$target $$(ls -d fuzz/seeds/$$target 2>/dev/null) || exit 1; \
	done

$(FUZZ_OBJECTS): build/fuzz/%.o: %.c
	@mkdir -p $(@D)
	@echo "clang $<"
	@clang $(SOURCE_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

$(FUZZ_PROGRAMS): build/fuzz/bin/%: fuzz/%.c fuzz/fuzz.h fuzz/sheets.h $(FUZZ_OBJECTS)
	@mkdir -p $(@D)
	@echo "link $@"
	@clang $(SOURCE_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $< $(FUZZ_OBJECTS) $(LIBRARY_LIBS)

-include $(FUZZ_OBJECTS:.o=.d)

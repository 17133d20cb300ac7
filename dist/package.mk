# Links the program for DIST_SYSTEM, and gathers what goes beside it.

.PHONY: package objects

objects: $(OBJECTS)

# The list names what to leave out, so that whatever a later ICU adds stays in.
$(BUILD)/icu_data.o: dist/icu_data.c dist/icu-unused.txt
	@mkdir -p $(@D)
	@whole=$$(ls $(DIST_CACHE)/source/icu/source/data/in/icudt*l.dat) && cut=$(BUILD)/$${whole##*/} && \
		icupkg -l $$whole | grep -E -f dist/icu-unused.txt >$(BUILD)/icu-unused.txt && \
		icupkg --ignore-deps -r $(BUILD)/icu-unused.txt $$whole $$cut 2>/dev/null && \
		$(CC) $(SOURCE_FLAGS) -DICU_DATA_FILE=\"$$cut\" -c -o $@ $<

$(BUILD)/manifest.o: dist/bonsai.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | x86_64-w64-mingw32-windres -O coff -o $@

$(MODULE): $(BUILD)/icu_data.o

$(BUILD)/$(PROGRAM): dist/main.c $(OBJECTS) $(BUILD)/icu_data.o $(PROGRAM_PARTS)
	@echo "link $@"
	@$(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS) -s -o $@ $^ $(LIBRARY_LIBS)

package: $(BUILD)/$(PROGRAM)
	@rm -rf $(PACKAGE)
	@mkdir -p $(PACKAGE)/lua/bonsai/examples
	@cp $< $(BESIDE_PROGRAM) $(PACKAGE)
	@cp -R lua/bonsai $(PACKAGE)/lua
	@cp examples/*.lua $(PACKAGE)/lua/bonsai/examples
	@cp -R $(PREFIX)/licences $(PACKAGE)
	@cp LICENSE $(PACKAGE)/licences/bonsai-text.txt
	@cp -L $(addprefix /usr/share/common-licenses/,$(COMMON_LICENCES)) $(PACKAGE)/licences
	@for package in $(RUNTIME_PACKAGES); do cp -L /usr/share/doc/$$package/copyright $(PACKAGE)/licences/$$package.txt; done
	@bytes=$$(find $(PACKAGE) -type f -exec cat {} + | wc -c) && echo "$(PACKAGE): $$bytes bytes" && \
		{ [ $$bytes -le $(DIST_MOST_BYTES) ] || { echo "that is over the limit of $(DIST_MOST_BYTES)" >&2; exit 1; }; }

# Debian's licence files refer to these texts instead of repeating them.
COMMON_LICENCES = Apache-2.0 GPL-3 LGPL-2.1 MPL-1.1
# Parts of the compiler's own libraries are linked in too.
RUNTIME_PACKAGES = libstdc++6 $(if $(filter windows,$(DIST_SYSTEM)),mingw-w64-common)

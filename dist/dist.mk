# `make dist`, `make windows` and `make macos`. They need Debian or Ubuntu, and install what else they need.

# The libraries take about ten minutes to build, so they are kept outside the checkout.
DIST_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/bonsai-text
# The most that each download may hold once unpacked.
DIST_MOST_BYTES = 25000000

.PHONY: dist dist-linux dist-windows check-dist check-dist-root windows macos

dist: dist-linux dist-windows

dist-linux:
	@scripts/install-packages build dist
	@dist/build-libraries linux $(DIST_CACHE)
	@$(MAKE) $(JOBS) package DIST_SYSTEM=linux

dist-windows:
	@scripts/install-packages build dist mingw
	@dist/build-libraries windows $(DIST_CACHE)
	@$(MAKE) $(JOBS) package DIST_SYSTEM=windows

check-dist: dist $(MODULE)
	@scripts/install-packages run test wine
	@$(RUN_ENV) dist/check-programs

# This one needs root.
check-dist-root: dist-linux $(MODULE)
	@scripts/install-packages run root
	@$(RUN_ENV) dist/check-empty-root

windows: dist-windows
	@scripts/install-packages run test wine
	@$(MAKE) $(JOBS) wine-spec DIST_SYSTEM=windows

# Zig carries the C headers of macOS. Those of the libraries and of GLU are Linux's, so nothing can be linked.
ZIG ?= $(CURDIR)/build/conda/zig

$(ZIG)/bin/zig:
	micromamba create -q -y -p $(ZIG) -c conda-forge zig

macos: $(ZIG)/bin/zig
	@dist/build-libraries linux $(DIST_CACHE)
	@mkdir -p build/macos/OpenGL
	@ln -sf $(DIST_CACHE)/linux/include/GL/glu.h build/macos/OpenGL
	@$(MAKE) $(JOBS) objects DIST_SYSTEM=macos ZIG=$(ZIG)

ifdef DIST_SYSTEM
include dist/package.mk dist/wine.mk
endif

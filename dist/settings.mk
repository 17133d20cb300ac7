# The settings for a build against the libraries of dist/recipes.sh, for DIST_SYSTEM: linux, windows or macos.

override BUILD = build/$(DIST_SYSTEM)
PREFIX = $(DIST_CACHE)/$(DIST_SYSTEM)
PACKAGE = build/dist/$(DIST_SYSTEM)
override LINKED =
override LIBRARY_CFLAGS = $(addprefix -isystem $(PREFIX)/include,/ /freetype2 /SDL2) \
	-DGLEW_STATIC -DGLEW_NO_GLU -DU_STATIC_IMPLEMENTATION -DXML_STATIC
STATIC_LIBS = -L$(PREFIX)/lib -lSDL2_image -lSDL2 -lGLEW -l:libGLU.a -lfontconfig -lharfbuzz -lfreetype -lexpat -ljansson \
	-lhyphen -ldeflate -lwebp -ljpeg -lpng -lbrotlidec -lz -licu -l:libstdc++.a -static-libgcc -Wl,--gc-sections -pthread -lm

ifeq ($(DIST_SYSTEM),windows)
override CC = x86_64-w64-mingw32-gcc-posix
PROGRAM = bonsai.exe
PROGRAM_PARTS = $(BUILD)/manifest.o
BESIDE_PROGRAM = $(PREFIX)/bin/lua54.dll
override LIBRARY_CFLAGS += -DLUA_BUILD_AS_DLL -DBUILD_GLU32
override LIBRARY_LIBS = -static $(STATIC_LIBS) -llua \
	$(addprefix -l,opengl32 gdi32 winmm imm32 ole32 oleaut32 version uuid setupapi shell32 dinput8)
else ifeq ($(DIST_SYSTEM),linux)
PROGRAM = bonsai
# The whole of Lua is exported, for a script's own C modules.
override LIBRARY_LIBS = $(STATIC_LIBS) -Wl,--whole-archive -llua -Wl,--no-whole-archive '-Wl,--export-dynamic-symbol=lua*' -lGL -lm
else
override CC = $(ZIG)/bin/zig cc -target aarch64-macos
PREFIX = $(DIST_CACHE)/linux
override CODE_FLAGS = -Werror
override CFLAGS = -idirafter /usr/include
endif

# shellcheck shell=bash
# How each library is built, as a static one with only the parts that we call. A recipe is named after its Debian source
# package, and runs in an empty folder. See build-libraries for the functions and variables that it can use.

# Each comes after those that it needs.
LIBRARIES="lua5.4 zlib libdeflate libpng1.6 brotli freetype harfbuzz expat fontconfig jansson hyphen libjpeg-turbo
    libwebp libsdl2 libsdl2-image glew libglu icu"

recipe_lua5.4() {
    install_headers . "$SOURCE"/src/{lua,luaconf,lualib,lauxlib}.h
    echo '#define DEB_HOST_MULTIARCH "x86_64-linux-gnu"' >"$PREFIX/include/lua5.4-deb-multiarch.h"
    local sources
    sources=$(ls "$SOURCE"/src/*.c | grep -vE '/luac?\.c$')
    if [ "$SYSTEM" = windows ]; then
        # A DLL, so that a script's own C modules have a Lua to link to.
        compile "-DLUA_COMPAT_5_3 -DLUA_BUILD_AS_DLL" $sources
        $CC -shared -s -static-libgcc -o "$PREFIX/bin/lua54.dll" ./*.o -Wl,--out-implib,"$PREFIX/lib/liblua.a"
    else
        compile "-DLUA_COMPAT_5_3 -DLUA_USE_LINUX -fvisibility=default" $sources
        archive lua
    fi
}

recipe_zlib() {
    install_headers . "$SOURCE"/{zlib,zconf}.h
    compile "" "$SOURCE"/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
    archive z
}

recipe_libdeflate() {
    install_headers . "$SOURCE/libdeflate.h"
    compile "" "$SOURCE"/lib/{deflate_decompress,zlib_decompress,adler32,crc32,utils,x86/cpu_features}.c
    archive deflate
}

recipe_libpng1.6() {
    cp "$SOURCE/scripts/pnglibconf.h.prebuilt" pnglibconf.h
    install_headers . "$SOURCE"/{png,pngconf}.h pnglibconf.h
    compile -DPNG_INTEL_SSE "$SOURCE"/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c \
        "$SOURCE"/intel/*.c
    archive png
}

recipe_brotli() {
    install_headers brotli "$SOURCE"/c/include/brotli/*.h
    compile "" "$SOURCE"/c/{common,dec}/*.c
    archive brotlidec
}

recipe_freetype() {
    with_cmake -DFT_REQUIRE_ZLIB=ON -DFT_REQUIRE_PNG=ON -DFT_REQUIRE_BROTLI=ON -DFT_DISABLE_BZIP2=ON \
        -DFT_DISABLE_HARFBUZZ=ON
}

recipe_harfbuzz() {
    install_headers . "$SOURCE"/src/hb*.h
    compile "-DHAVE_FREETYPE -DHAVE_FT_GET_VAR_BLEND_COORDINATES -DHAVE_FT_SET_VAR_BLEND_COORDINATES
        -DHAVE_FT_DONE_MM_VAR -DHAVE_FT_GET_TRANSFORM -fno-exceptions -fno-rtti" "$SOURCE/src/harfbuzz.cc"
    archive harfbuzz
}

recipe_expat() {
    install_headers . "$SOURCE"/expat/lib/expat{,_external}.h
    touch expat_config.h
    compile "-I. -DXML_STATIC -DXML_DTD=1 -DXML_GE=1 -DXML_NS=1 -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234
        $([ "$SYSTEM" = windows ] || echo -DHAVE_GETRANDOM)" "$SOURCE"/expat/lib/xml{parse,role,tok}.c
    archive expat
}

recipe_fontconfig() {
    local folders=(--sysconfdir=/etc --localstatedir=/var --datadir=/usr/share)
    [ "$SYSTEM" = linux ] || folders=(--host="$TARGET")
    FREETYPE_CFLAGS="-I$PREFIX/include/freetype2" FREETYPE_LIBS="-lfreetype -lpng -lz -lbrotlidec -lm" \
        "$SOURCE/configure" --prefix="$PREFIX" "${folders[@]}" --enable-static --disable-shared --disable-docs \
        --disable-nls --disable-dependency-tracking --with-expat="$PREFIX" CPPFLAGS="-DXML_STATIC" LDFLAGS="-L$PREFIX/lib"
    make -C fc-case
    make -C fc-lang
    make -C src -j"$JOBS"
    cp src/.libs/libfontconfig.a "$PREFIX/lib"
    install_headers fontconfig "$SOURCE"/fontconfig/{fontconfig,fcfreetype}.h
}

recipe_jansson() {
    with_cmake -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
}

recipe_hyphen() {
    install_headers . "$SOURCE/hyphen.h"
    compile "" "$SOURCE"/{hyphen,hnjalloc}.c
    archive hyphen
}

recipe_libjpeg-turbo() {
    configure_cmake -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
    ninja -j"$JOBS" jpeg-static
    cp libjpeg.a "$PREFIX/lib"
    install_headers . "$SOURCE"/{jpeglib,jmorecfg,jerror}.h jconfig.h
}

recipe_libwebp() {
    install_headers webp "$SOURCE"/src/webp/{decode,types}.h
    compile "-I$SOURCE" $(ls "$SOURCE"/src/{dec,dsp,utils}/*.c | grep -vE 'enc|cost|ssim|mips|msa|neon|writer')
    archive webp
}

recipe_libsdl2() {
    with_cmake -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON \
        -DSDL_{AUDIO,RENDER,RENDER_D3D,VULKAN,KMSDRM,POWER,HIDAPI_LIBUSB,LIBSAMPLERATE}=OFF
}

recipe_libsdl2-image() {
    install_headers SDL2 "$SOURCE/SDL_image.h"
    compile "-I$PREFIX/include/SDL2 $(echo -DLOAD_{BMP,JPG,PNG,QOI,TGA,WEBP}) -DSDL_IMAGE_SAVE_JPG=0" "$SOURCE"/IMG*.c
    archive SDL2_image
}

recipe_glew() {
    install_headers GL "$SOURCE"/include/GL/*.h
    compile "-Os -DGLEW_STATIC -DGLEW_NO_GLU" "$SOURCE/src/glew.c"
    archive GLEW
}

recipe_libglu() {
    install_headers GL "$SOURCE/include/GL/glu.h"
    compile "-I$SOURCE/src/include -DBUILD_GLU32 -DGLU_STATIC -DLIBRARYBUILD" \
        $(ls "$SOURCE"/src/libtess/*.c | grep -v priorityq-heap) "$SOURCE"/src/libutil/{error,glue}.c
    archive GLU
}

# Regular expressions and domain names are left out only to shorten the build; the linker drops whatever else is unused.
recipe_icu() {
    install_headers unicode "$SOURCE"/source/{common,i18n}/unicode/*.h
    local flags="-DU_STATIC_IMPLEMENTATION -DU_ENABLE_DYLOAD=0 -DUCONFIG_NO_FILE_IO
        -DUCONFIG_NO_REGULAR_EXPRESSIONS -DUCONFIG_NO_IDNA -fno-exceptions -I$SOURCE/source/common"
    compile "$flags -DU_COMMON_IMPLEMENTATION" "$SOURCE"/source/common/*.cpp
    compile "$flags -DU_I18N_IMPLEMENTATION -Os" "$SOURCE"/source/i18n/*.cpp
    archive icu
}

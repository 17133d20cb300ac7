uniform sampler2DArray bonsai_coverage;

in vec2 bonsai_place;
out vec4 bonsai_result;

#ifdef GENERAL
uniform sampler2DArray bonsai_pictures;
uniform sampler2D bonsai_canvas;
uniform float bonsai_texel;
uniform vec2 bonsai_canvas_texel;

in vec4 bonsai_tint;
flat in vec3 bonsai_page;

void main() {
    vec2 at = bonsai_page.z > 0.0 ? floor(bonsai_place) + 0.5 : bonsai_place;
    vec4 texel;
    if (bonsai_page.y < 0.5)
        texel = textureLod(bonsai_coverage, vec3(at * bonsai_texel, bonsai_page.x), 0.0).rrrr;
    else if (bonsai_page.y < 1.5)
        texel = textureLod(bonsai_pictures, vec3(at * bonsai_texel, bonsai_page.x), 0.0);
    else
        texel = texture(bonsai_canvas, at * bonsai_canvas_texel);
#ifdef EFFECT
    bonsai_result = bonsai_apply(texel * bonsai_tint);
#else
    bonsai_result = texel * bonsai_tint;
#endif
}
#else
flat in vec4 bonsai_tint;
flat in float bonsai_page;

void main() {
    bonsai_result = bonsai_tint * texture(bonsai_coverage, vec3(bonsai_place, bonsai_page)).r;
}
#endif

uniform sampler2DArray bonsai_coverage;

in vec2 place;
out vec4 bonsai_result;

#ifdef GENERAL
uniform sampler2DArray bonsai_pictures;
uniform sampler2D bonsai_canvas;
uniform float bonsai_texel;
uniform vec2 bonsai_canvas_texel;

in vec4 tint;
flat in vec3 page;

void main() {
    vec2 at = page.z > 0.0 ? floor(place) + 0.5 : place;
    vec4 texel;
    if (page.y < 0.5)
        texel = textureLod(bonsai_coverage, vec3(at * bonsai_texel, page.x), 0.0).rrrr;
    else if (page.y < 1.5)
        texel = textureLod(bonsai_pictures, vec3(at * bonsai_texel, page.x), 0.0);
    else
        texel = textureLod(bonsai_canvas, at * bonsai_canvas_texel, 0.0);
#ifdef EFFECT
    bonsai_result = bonsai_apply(texel * tint);
#else
    bonsai_result = texel * tint;
#endif
}
#else
flat in vec4 tint;
flat in float page;

void main() {
    bonsai_result = tint * texture(bonsai_coverage, vec3(place, page)).r;
}
#endif

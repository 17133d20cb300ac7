uniform sampler2DArray bonsai_coverage;

in vec4 bonsai_place;
in vec4 bonsai_tint;
out vec4 bonsai_result;

#ifdef GENERAL
uniform sampler2DArray bonsai_pictures;
uniform sampler2D bonsai_canvas;
uniform float bonsai_texel;
uniform vec2 bonsai_canvas_texel;

void main() {
    bool is_square = bonsai_place.w > 3.5;
    float kind = is_square ? bonsai_place.w - 4.0 : bonsai_place.w;
    vec2 at = is_square ? floor(bonsai_place.xy) + 0.5 : bonsai_place.xy;
    vec4 texel;
    if (kind < 0.5)
        texel = textureLod(bonsai_coverage, vec3(at * bonsai_texel, bonsai_place.z), 0.0).rrrr;
    else if (kind < 1.5)
        texel = textureLod(bonsai_pictures, vec3(at * bonsai_texel, bonsai_place.z), 0.0);
    else
        texel = texture(bonsai_canvas, at * bonsai_canvas_texel);
#ifdef EFFECT
    bonsai_result = bonsai_apply(texel * bonsai_tint);
#else
    bonsai_result = bonsai_output(texel * bonsai_tint);
#endif
}
#else
void main() {
    bonsai_result = bonsai_output(bonsai_tint * texture(bonsai_coverage, bonsai_place.xyz).r);
}
#endif

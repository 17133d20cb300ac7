// Comes before the fragment shader of a script's effect, on both paths. Effects see straight alpha.
#if __VERSION__ < 130
#define texture texture2D
#endif

uniform vec2 resolution; // of what is being drawn on, in logical pixels
uniform mat3 bonsai_to_position, bonsai_to_uv;

vec4 effect(vec4 color, vec2 uv, vec2 position);

vec4 pixel(sampler2D image, vec2 uv) {
    return bonsai_straight(texture(image, uv));
}

vec4 bonsai_apply(vec4 color) {
    vec3 here = vec3(gl_FragCoord.xy, 1.0), uv = bonsai_to_uv * here;
    vec4 result = clamp(effect(bonsai_straight(color), uv.xy / uv.z, (bonsai_to_position * here).xy), 0.0, 1.0);
    return bonsai_output(vec4(result.rgb * result.a, result.a));
}

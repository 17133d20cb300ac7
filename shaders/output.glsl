// Comes before every fragment shader. Colours are premultiplied sRGB until bonsai_output writes them.
#if defined(EFFECT)
uniform bool bonsai_is_linear;
#elif defined(LINEAR)
const bool bonsai_is_linear = true;
#else
const bool bonsai_is_linear = false;
#endif

vec4 bonsai_straight(vec4 color) {
    return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : vec4(0.0);
}

vec4 bonsai_output(vec4 color) {
    if (!bonsai_is_linear)
        return color;
    vec3 encoded = bonsai_straight(color).rgb;
    vec3 light = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
    return vec4(light * color.a, color.a);
}

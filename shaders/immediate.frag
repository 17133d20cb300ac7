// A script's effect or a linear target on the immediate path, whose vertices stay fixed-function.
uniform sampler2D bonsai_coverage;

void main() {
    vec4 color = texture2D(bonsai_coverage, gl_TexCoord[0].xy) * gl_Color;
#ifdef EFFECT
    gl_FragColor = bonsai_apply(color);
#else
    gl_FragColor = bonsai_output(color);
#endif
}

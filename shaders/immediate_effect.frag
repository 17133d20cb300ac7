// A script's effect on the immediate path, whose vertices stay fixed-function.
uniform sampler2D bonsai_coverage;

void main() {
    gl_FragColor = bonsai_apply(texture2D(bonsai_coverage, gl_TexCoord[0].xy) * gl_Color);
}

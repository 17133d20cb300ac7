// One point for each quad; the geometry shader does the work.
in uvec4 quad;
out uvec4 record;

void main() {
    record = quad;
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}

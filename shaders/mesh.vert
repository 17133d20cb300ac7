// A vector glyph's triangles, for the general fragment shader.
uniform mat3 bonsai_to_clip;
uniform vec4 bonsai_color;

in vec3 vertex; // a MeshVertex of src/render/list/primitives.h
out vec4 bonsai_place;
out vec4 bonsai_tint;

void main() {
    gl_Position = vec4(bonsai_to_clip * vec3(vertex.xy, 1.0), 0.0).xywz;
    bonsai_place = vec4(vertex.z, 1.0, 0.0, 0.0);
    bonsai_tint = bonsai_color;
}

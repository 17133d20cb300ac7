// Vector glyphs. Each instance is a MeshPart of src/gl/geometry_meshes.c: a stretch of one glyph's triangles.
uniform mat3 bonsai_to_clip;
uniform vec3 bonsai_to_depth;
uniform int bonsai_first_entry;       // where the parts start in their buffer
uniform samplerBuffer bonsai_numbers; // the parts, read as floats
uniform samplerBuffer bonsai_colors;  // the same, read as colours
uniform samplerBuffer bonsai_meshes;  // x, y and coverage

out vec4 bonsai_tint;

void main() {
    int entry = bonsai_first_entry + 3 * gl_InstanceID;
    vec4 linear = texelFetch(bonsai_numbers, entry), rest = texelFetch(bonsai_numbers, entry + 1);
    vec4 last = texelFetch(bonsai_numbers, entry + 2);
    // Past the part's end, every corner is its last one, so the triangles have no area.
    vec4 vertex = texelFetch(bonsai_meshes, int(last.z) + min(gl_VertexID, int(last.w) - 1));
    vec3 point = mat3(linear.xy, rest.z, linear.zw, rest.w, rest.xy, last.x) * vec3(vertex.xy, 1.0);
    gl_Position = vec4(bonsai_to_clip * point, dot(bonsai_to_depth, point)).xywz;
    bonsai_tint = texelFetch(bonsai_colors, (entry + 2) * 4 + 1) * vertex.z;
}

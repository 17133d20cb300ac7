// Expands a Quad of src/render/list/primitives.h to its four corners. Without GENERAL it knows only coverage quads
// with a Paint, which is all that plain text needs.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

const uint COLOR = 1u, UNTINTED = 2u, SOLID = 4u, FREE = 8u, NEAREST = 16u, CANVAS = 32u, TIGHT = 64u, FILTERED = 128u;

uniform mat3 bonsai_to_clip;
uniform vec3 bonsai_to_depth;
uniform int bonsai_first_entry;       // where the table starts in its buffer
uniform float bonsai_texel;           // the size of an atlas texel
uniform samplerBuffer bonsai_numbers; // the table, read as floats
uniform samplerBuffer bonsai_colors;  // the same table, read as colours

in uvec4 record[];
// Nothing is flat, and all fits in two vectors: software renderers are much quicker so.
out vec4 bonsai_place; // u and v; the layer; 0 for coverage, 1 for colour or 2 for the canvas, plus 4 for square texels
out vec4 bonsai_tint;

vec4 position(vec3 point) {
    return vec4(bonsai_to_clip * point, dot(bonsai_to_depth, point)).xywz;
}

void main() {
    uvec4 quad = record[0];
    uint flags = quad.w;
    int entry = bonsai_first_entry + int(quad.w >> 8);
    vec2 corner = vec2(int(quad.x << 16) >> 16, int(quad.x) >> 16);
    vec2 size = vec2(quad.y & 0xFFFFu, quad.y >> 16);
    vec2 origin = vec2(quad.z & 1023u, quad.z >> 10 & 1023u);
    vec4 first = texelFetch(bonsai_numbers, entry), second = texelFetch(bonsai_numbers, entry + 1);

    // Each of these has one component for each corner, in order around the quad.
    float fringe = (flags & (FILTERED | NEAREST | TIGHT)) == FILTERED ? 0.5 : 0.0;
    vec4 u = vec4(-fringe, size.x + fringe, size.x + fringe, -fringe);
    vec4 v = vec4(-fringe, -fringe, size.y + fringe, size.y + fringe);
    vec4 x = first.x * (corner.x + u) + first.z * (corner.y + v) + second.x;
    vec4 y = first.y * (corner.x + u) + first.w * (corner.y + v) + second.y;
    vec4 w = vec4(1.0);
    vec4 top = texelFetch(bonsai_colors, entry * 4 + 6), bottom = texelFetch(bonsai_colors, entry * 4 + 7);
    mat4 colors = mat4(top, top, bottom, bottom);
    float texel = bonsai_texel;
#ifdef GENERAL
    if ((flags & UNTINTED) != 0u)
        colors = mat4(top.aaaa, top.aaaa, bottom.aaaa, bottom.aaaa);
    if ((flags & FREE) != 0u) {
        x = first;
        y = second;
        w = texelFetch(bonsai_numbers, entry + 2);
        u = texelFetch(bonsai_numbers, entry + 3);
        v = texelFetch(bonsai_numbers, entry + 4);
        int at = (entry + 5) * 4;
        colors = mat4(texelFetch(bonsai_colors, at), texelFetch(bonsai_colors, at + 1),
                      texelFetch(bonsai_colors, at + 2), texelFetch(bonsai_colors, at + 3));
    }
    texel = 1.0; // the fragment shader knows which texture's size to divide by
    float kind = ((flags & CANVAS) != 0u ? 2.0 : float(flags & COLOR)) + ((flags & NEAREST) != 0u ? 4.0 : 0.0);
#else
    float kind = 0.0;
#endif
    if ((flags & SOLID) != 0u)
        u = v = vec4(1.0);

#define CORNER(i) gl_Position = position(vec3(x[i], y[i], w[i])); bonsai_place = vec4((origin + vec2(u[i], v[i])) * texel, float(quad.z >> 20), kind); bonsai_tint = colors[i]; EmitVertex()
    CORNER(0);
    CORNER(1);
    CORNER(3);
    CORNER(2);
}

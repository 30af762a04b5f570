// Core OpenGL has no wide lines, so each becomes a quad, with a pixel to spare for a soft edge.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in Mark {
    vec4 color;
    float pixels;
    float across;
} ends[];

out Mark {
    vec4 color;
    float pixels;
    float across;
} mark;

void emit(vec4 position, float cut, vec2 offset, float across) {
    mark.color = ends[0].color;
    mark.pixels = ends[0].pixels;
    mark.across = across;
    gl_ClipDistance[0] = cut;
    gl_Position = position + vec4(offset * 2.0 / viewport * position.w, 0.0, 0.0);
    EmitVertex();
}

void main() {
    vec4 a = gl_in[0].gl_Position;
    vec4 b = gl_in[1].gl_Position;
    // An end behind the eye has no place on the screen: cut the line at the near plane.
    float a_ahead = a.z + a.w;
    float b_ahead = b.z + b.w;
    if (a_ahead < 0.0 && b_ahead < 0.0) return;
    if (a_ahead < 0.0) a = mix(a, b, a_ahead / (a_ahead - b_ahead));
    if (b_ahead < 0.0) b = mix(b, a, b_ahead / (b_ahead - a_ahead));

    vec2 along = (b.xy / b.w - a.xy / a.w) * viewport;
    along /= max(length(along), 1e-6);
    float reach = ends[0].pixels * 0.5 + 0.75;
    vec2 side = vec2(-along.y, along.x) * reach;
    vec2 cap = along * ends[0].pixels * 0.15;
    emit(a, gl_in[0].gl_ClipDistance[0], side - cap, reach);
    emit(a, gl_in[0].gl_ClipDistance[0], -side - cap, -reach);
    emit(b, gl_in[1].gl_ClipDistance[0], side + cap, reach);
    emit(b, gl_in[1].gl_ClipDistance[0], -side + cap, -reach);
}

layout(location = 0) in vec3 local;
layout(location = 1) in vec4 tint;
layout(location = 2) in float size;  // Of a point, or the width of a line; 0 for a face.
uniform vec3 origin;
uniform float opacity;
uniform float uncut;  // 1 if the cut-away spares this drawing.

out Mark {
    vec4 color;
    float pixels;
    float across;  // Pixels from the middle of a line.
} mark;

void main() {
    vec3 position = origin + local;
    mark.color = vec4(tint.rgb, tint.a * opacity);
    mark.pixels = size * pixel_scale;
    mark.across = 0.0;
    gl_ClipDistance[0] = uncut > 0.0 ? 1.0 : cut_height - position.y;
    gl_PointSize = mark.pixels + 2.0;

    // A drawing lies exactly on the ground. Sliding it along the line of sight brings it in front, and does not move
    // it on the screen. What is wide needs more, since its edges reach over the slope beside it.
    float pixel_angle = 2.0 * length(view_up) / viewport.y;
    float pull = pixel_angle * (2.0 + 1.2 * mark.pixels) + 0.06 / max(length(position), 0.5);
    gl_Position = to_clip * vec4(position * (1.0 - pull), 1.0);
}

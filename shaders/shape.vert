// Of the unit shape, which stands on the origin and faces +X.
layout(location = 0) in vec3 local;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in vec4 paint;  // Covers the instance's color by its alpha.
// Of the instance.
layout(location = 3) in vec3 foot;
layout(location = 4) in vec3 size;
layout(location = 5) in vec3 heading_and_lean;
layout(location = 6) in vec4 tint;

out vec3 position;
out vec3 normal;
out vec4 color;

void main() {
    float lean = heading_and_lean.z;
    vec3 ahead = vec3(heading_and_lean.x, 0.0, heading_and_lean.y);
    vec3 side = vec3(-ahead.z, 0.0, ahead.x);
    vec3 up = vec3(0.0, cos(lean), 0.0) + side * sin(lean);
    mat3 turn = mat3(ahead, up, cross(ahead, up));
    position = foot + turn * (local * size);
    normal = turn * local_normal;
    color = vec4(mix(tint.rgb, paint.rgb, paint.a), paint.a);
    gl_ClipDistance[0] = cut_height - foot.y;
    gl_Position = to_clip * vec4(position, 1.0);
}

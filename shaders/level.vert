layout(location = 0) in vec3 local;
uniform vec3 origin;
out vec3 position;

void main() {
    position = origin + local;
    gl_ClipDistance[0] = cut_height - position.y;
    gl_Position = to_clip * vec4(position, 1.0);
}

in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 result;

void main() {
    result = vec4(1.05 * shade(color.rgb, position, normalize(normal)), 1.0);
}

in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 result;

// Shapes mean something by their color, so shade does not dull it as much as the level's.
void main() {
    result = vec4(mix(color.rgb * 0.9, shade(color.rgb, position, normalize(normal)), 0.75), 1.0);
}

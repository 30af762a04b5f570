in vec3 position;
out vec4 result;

void main() {
    // Faces are flat, so the level needs no normals and shares its vertices.
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    // Higher is lighter, which tells storeys and hills apart even from straight above.
    float height = clamp((position.y - level_foot.y) / level_height, 0.0, 1.0);
    float flatness = smoothstep(0.5, 0.8, normal.y);
    vec3 ground = mix(vec3(0.36, 0.39, 0.44), vec3(0.70, 0.71, 0.73), height);
    vec3 wall = mix(vec3(0.66, 0.66, 0.66), vec3(0.86, 0.85, 0.82), height);
    vec3 color = mix(wall, ground * (1.0 - 0.16 * grid(position)), flatness);
    result = vec4(shade(color, position, normal), 1.0);
}

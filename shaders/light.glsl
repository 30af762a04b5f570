// Precedes every fragment shader.

uniform sampler2DShadow shadow_map;

// 0 in shadow, 1 in the sun.
float sunlight(vec3 position, vec3 normal) {
    vec3 at = (to_shadow_map * vec4(position + normal * shadow_texel * 2.5, 1.0)).xyz;
    float beyond = smoothstep(0.9, 1.0, max(abs(at.x), abs(at.y)));
    at = at * 0.5 + 0.5;
    vec2 blur = 0.6 / vec2(textureSize(shadow_map, 0));
    float lit = texture(shadow_map, vec3(at.xy + blur, at.z)) + texture(shadow_map, vec3(at.xy - blur, at.z));
    return max(lit * 0.5, beyond);
}

// A warm sun, and a cool sky that is a little brighter on the camera's side.
vec3 shade(vec3 color, vec3 position, vec3 normal) {
    vec3 sky = mix(vec3(0.26, 0.29, 0.38), vec3(0.54, 0.60, 0.70), normal.y * 0.5 + 0.5);
    sky += 0.08 * max(dot(normal, -view_forward), 0.0);
    vec3 sun = vec3(0.80, 0.71, 0.54) * max(dot(normal, to_sun), 0.0) * sunlight(position, normal);
    return color * (sky + sun);
}

float grid_lines(vec2 cells) {
    vec2 per_pixel = max(fwidth(cells) * max(pixel_scale, 1.0), 1e-6);
    vec2 on_line = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / per_pixel, 1.0);
    // Lines fade before they come near enough to each other to shimmer.
    return max(on_line.x, on_line.y) * (1.0 - smoothstep(0.06, 0.25, max(per_pixel.x, per_pixel.y)));
}

// How much of a grid line covers this spot. Each fifth line is stronger.
float grid(vec3 position) {
    if (grid_spacing == 0.0) return 0.0;
    vec2 cells = (position.xz + grid_phase) / grid_spacing;
    return max(0.5 * grid_lines(cells), grid_lines(cells / 5.0));
}

out vec3 sight;

// One triangle that covers the view, behind everything.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    sight = view_forward + view_right * corner.x + view_up * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}

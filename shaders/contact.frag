in vec4 color;
out vec4 result;

// The soft shadow under a figure.
void main() {
    result = vec4(0.0, 0.0, 0.0, min(color.a, 0.45));
}

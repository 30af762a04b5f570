in Mark {
    vec4 color;
    float pixels;
    float across;
} mark;
out vec4 result;

void main() {
    float covered = clamp(mark.pixels * 0.5 + 0.5 - abs(mark.across), 0.0, 1.0);
    result = vec4(mark.color.rgb, mark.color.a * covered);
}

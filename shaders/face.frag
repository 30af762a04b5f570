in Mark {
    vec4 color;
    float pixels;
    float across;
} mark;
out vec4 result;

void main() {
    result = mark.color;
}

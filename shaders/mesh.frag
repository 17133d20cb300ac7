in vec4 bonsai_tint;
out vec4 bonsai_result;

void main() {
    bonsai_result = bonsai_output(bonsai_tint);
}

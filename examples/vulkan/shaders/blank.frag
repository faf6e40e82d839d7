#version 450

layout(location = 0) out vec4 pixel;

// The colour that a target is cleared to.
void main() {
    pixel = vec4(1.0 / 255.0, 0.0, 0.0, 0.0);
}

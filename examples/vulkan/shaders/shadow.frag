#version 450

// SwiftShader ignores the clip distances of a pipeline with no fragment shader.
void main() {}

// WebGL2 set-up, by the calls of OpenGL ES 3.0. Nothing here is about mirrors.
#pragma once

#include "settings.hpp"

#include <GLES3/gl3.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace playground::gl {

inline GLuint make(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

/// Both stages come from one text. The vertex stage has VERTEX defined.
inline GLuint program(const std::string& text) {
    const GLuint made = glCreateProgram();
    std::array<char, 2048> log{};
    std::string logs;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array source{"#version 300 es\nprecision highp float;\nprecision highp int;\n",
                                stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", text.c_str()};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, source.size(), source.data(), nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(made, shader);
    }
    glLinkProgram(made);
    GLint linked = GL_FALSE;
    glGetProgramiv(made, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(made, log.size(), nullptr, log.data());
    if (linked == GL_FALSE) throw std::runtime_error("A shader did not compile:\n" + logs + log.data());
    return made;
}

template <class Item>
void upload(GLenum target, GLuint buffer, const std::vector<Item>& items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

template <class Item>
void upload_block(GLuint binding, GLuint buffer, const std::vector<Item>& items) {
    upload(GL_UNIFORM_BUFFER, buffer, items, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

inline void scissor(const mc::PixelRect& area) {
    glScissor(area.x, area.y, area.width, area.height);
}

inline const char* at_offset(std::size_t bytes) {
    return reinterpret_cast<const char*>(bytes); // NOLINT(performance-no-int-to-ptr): OpenGL takes it as a pointer.
}

/// Floats of the bound array buffer.
template <class Vertex>
void attribute(GLuint location, GLint count, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, sizeof(Vertex), at_offset(offset));
}

/// A filtered texture with no mips, left bound to the active unit.
inline GLuint texture(GLenum format, glm::ivec2 size) {
    const GLuint made = make(glGenTextures);
    glBindTexture(GL_TEXTURE_2D, made);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, size.x, size.y);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    return made;
}

} // namespace playground::gl

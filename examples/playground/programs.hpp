// The shaders. Each variant is compiled when it is first used, and has only the code that it needs.
#pragma once

#include "gl.hpp"
#include "shader_texts.hpp"

#include <map>

namespace playground {

/// Of the shader for objects and glass.
struct Variant {
    bool is_mirrored = false; ///< It is drawn in a mirror pass.
    bool is_glass = false;
    bool is_cap = false;
    bool has_water = false;
    bool has_torch = false;
    bool marks = false;
    bool shows_paths = false;
    bool shows_edges = false;

    [[nodiscard]] std::string defines() const {
        std::string text;
        for (const auto& [name, is_on] : {std::pair("IS_MIRRORED", is_mirrored),
                                          {"IS_GLASS", is_glass},
                                          {"IS_CAP", is_cap},
                                          {"HAS_WATER", has_water},
                                          {"HAS_TORCH", has_torch},
                                          {"MARKS", marks && is_glass},
                                          {"SHOWS_PATHS", shows_paths},
                                          {"SHOWS_EDGES", shows_edges}})
            text += std::string("#define ") + name + (is_on ? " true\n" : " false\n");
        return text;
    }
};

class Programs {
public:
    void use_sky(GLuint pass) const {
        glUseProgram(sky_);
        glUniform1ui(glGetUniformLocation(sky_, "pass_index"), pass);
    }

    void use(const Variant& variant) {
        const std::string defines = variant.defines();
        GLuint& program = surfaces_[defines];
        if (program == 0) {
            program = linked(defines + shaders::surface + "#ifndef VERTEX\n" + shaders::torch + shaders::painted +
                             shaders::glass + "#endif\n");
        }
        glUseProgram(program);
    }

private:
    static GLuint linked(const std::string& text) {
        const GLuint program = gl::program(std::string(shaders::mirrorcam) + shaders::pass + shaders::lighting + text);
        GLuint binding = 0;
        for (const char* name : {"Passes", "Lighting", "Torch"}) {
            const GLuint block = glGetUniformBlockIndex(program, name);
            if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, binding);
            ++binding;
        }
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "shadow_map"), 1);
        glUniform1i(glGetUniformLocation(program, "torch_maps"), 2);
        return program;
    }

    GLuint sky_ = linked(shaders::sky);
    std::map<std::string, GLuint> surfaces_;
};

} // namespace playground

// The shadow maps of the sun and of the torch. They stay bound to texture units 1 and 2.
#pragma once

#include "meshes.hpp"
#include "shader_texts.hpp"
#include "sun.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace playground {

class Shadows {
public:
    void draw_sun(const Meshes& meshes, const demo::Scene& scene) const {
        // OpenGL's depths start at -1.
        demo::ShadowPass sun = demo::sun_pass(scene);
        sun.view_projection = glm::scale(glm::translate(glm::mat4(1), {0, 0, -1}), {1, 1, 2}) * sun.view_projection;
        draw(meshes, sun_target_, {sun});
    }

    void draw_torch(const Meshes& meshes, const demo::TorchLight& torch) const {
        draw(meshes, torch_target_, torch.passes);
    }

private:
    static GLuint target(GLenum unit, glm::ivec2 size) {
        glActiveTexture(unit);
        const GLuint map = gl::texture(GL_DEPTH_COMPONENT24, size);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glActiveTexture(GL_TEXTURE0);
        const GLuint framebuffer = gl::make(glGenFramebuffers);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
        return framebuffer;
    }

    void draw(const Meshes& meshes, GLuint framebuffer, const std::vector<demo::ShadowPass>& passes) const {
        glBindVertexArray(vertex_array_);
        meshes.bind();
        glDisable(GL_CULL_FACE);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glUseProgram(program_);
        for (const auto& [view_projection, viewport, instances, clip_plane] : passes) {
            glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
            glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
            glClear(GL_DEPTH_BUFFER_BIT);
            glUniformMatrix4fv(glGetUniformLocation(program_, "view_projection"), 1, GL_FALSE, &view_projection[0].x);
            glUniform4fv(glGetUniformLocation(program_, "clip_plane"), 1, &clip_plane.x);
            for (const std::size_t instance : instances) {
                glUniformMatrix4fv(world_, 1, GL_FALSE, &meshes.batch().instances[instance].world[0].x);
                meshes.draw(GL_TRIANGLES, meshes.batch().ranges[instance]);
            }
        }
    }

    GLuint program_ = gl::program(shaders::shadow);
    GLint world_ = glGetUniformLocation(program_, "world");
    GLuint vertex_array_ = gl::make(glGenVertexArrays);
    GLuint sun_target_ = target(GL_TEXTURE1, glm::ivec2(demo::sun_map_size));
    GLuint torch_target_ = target(GL_TEXTURE2, {demo::torch_map_size, 2 * demo::torch_map_size});
};

} // namespace playground

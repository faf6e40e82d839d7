// Draws the demo's frames with OpenGL ES 3.0. That has no clip distances, so a pass with a plain projection discards.
#pragma once

#include "atlas.hpp"
#include "frame.hpp"
#include "scene/batch.hpp"
#include "shader_texts.hpp"
#include "sun.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cstddef>

namespace playground {

enum class Shading : std::uint8_t { lit, paths };

class Renderer {
public:
    Renderer() {
        for (const GLuint program : {surface_, sky_}) {
            GLuint binding = 0;
            for (const char* name : {"ThisPass", "ReflectedPass", "RefractedPass", "Lighting", "Torch"}) {
                const GLuint block = glGetUniformBlockIndex(program, name);
                if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, binding);
                ++binding;
            }
            glUseProgram(program);
            glUniform1i(glGetUniformLocation(program, "shadow_map"), 1);
            glUniform1i(glGetUniformLocation(program, "torch_maps"), 2);
        }
        glEnable(GL_SCISSOR_TEST);
    }

    void load(const demo::Scene& scene) {
        batch_.emplace(scene);
        glBindVertexArray(vertex_array_);
        gl::upload(GL_ARRAY_BUFFER, vertices_, batch_->mesh.vertices, GL_STATIC_DRAW);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices_, batch_->mesh.indices, GL_STATIC_DRAW);

        // The sun stands still, so its shadows are drawn once. OpenGL's depths start at -1.
        demo::ShadowPass sun = demo::sun_pass(scene);
        sun.view_projection = glm::scale(glm::translate(glm::mat4(1), {0, 0, -1}), {1, 1, 2}) * sun.view_projection;
        draw_shadows(sun_target_, {sun});
    }

    /// Leaves the window's framebuffer bound.
    void draw(const demo::Frame& frame, const demo::Lighting& lighting, const Atlas& atlas, Shading shading) const {
        // Twice, since a block's size is rounded up.
        gl::upload(GL_UNIFORM_BUFFER, lighting_, std::vector(2, lighting), GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, 3, lighting_);
        gl::upload(GL_UNIFORM_BUFFER, torch_, std::vector{frame.torch.uniforms}, GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, 4, torch_);
        draw_shadows(torch_target_, frame.torch.passes);
        gl::upload(GL_UNIFORM_BUFFER, blocks_, demo::uniforms_of(frame), GL_STREAM_DRAW);
        begin_solids();
        glEnable(GL_CULL_FACE);
        for (std::size_t index = 0; index < frame.mirror_passes.size(); ++index) {
            atlas.draw_to(frame.mirror_passes[index].layer);
            draw_pass(frame.mirror_passes[index], index, shading);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        atlas.sample(0);
        draw_pass(frame.main_pass, frame.mirror_passes.size(), shading);
    }

private:
    /// A framebuffer with a depth texture, which stays bound to `unit`.
    static GLuint shadow_target(GLenum unit, glm::ivec2 size) {
        glActiveTexture(unit);
        const GLuint map = gl::texture(GL_DEPTH_COMPONENT24, size);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glActiveTexture(GL_TEXTURE0);
        const GLuint target = gl::make(glGenFramebuffers);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
        return target;
    }

    static void read_vertices(GLuint buffer) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        gl::attribute<demo::Vertex>(0, 4, offsetof(demo::Vertex, position));
        gl::attribute<demo::Vertex>(1, 3, offsetof(demo::Vertex, normal));
    }

    void begin_solids() const {
        glBindVertexArray(vertex_array_);
        read_vertices(vertices_);
        glEnable(GL_DEPTH_TEST);
        glDisable(GL_BLEND);
    }

    void draw_shadows(GLuint target, const std::vector<demo::ShadowPass>& passes) const {
        begin_solids();
        glDisable(GL_CULL_FACE);
        glDepthFunc(GL_LESS);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glUseProgram(shadow_);
        for (const auto& [view_projection, viewport, instances, clip_plane] : passes) {
            glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
            glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
            glClear(GL_DEPTH_BUFFER_BIT);
            glUniformMatrix4fv(glGetUniformLocation(shadow_, "view_projection"), 1, GL_FALSE, &view_projection[0].x);
            glUniform4fv(glGetUniformLocation(shadow_, "clip_plane"), 1, &clip_plane.x);
            for (const std::size_t instance : instances) {
                glUniformMatrix4fv(caster_world_, 1, GL_FALSE, &batch_->instances[instance].world[0].x);
                draw_mesh(instance);
            }
        }
    }

    /// The main pass and the mirror passes differ only in their targets and their uniforms.
    void draw_pass(const demo::Pass& pass, std::size_t index, Shading shading) const {
        glViewport(pass.viewport.x, pass.viewport.y, pass.viewport.width, pass.viewport.height);
        // A clear follows the scissor, and not the viewport.
        glScissor(pass.scissor.x, pass.scissor.y, pass.scissor.width, pass.scissor.height);
        glClearColor(0xB1 / 255.0F, 0x79 / 255.0F, 0x37 / 255.0F, 1); // The path that meets nothing: see glass.glsl.
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (const GLuint binding : {0U, 1U, 2U}) bind_block(binding, index);
        if (shading == Shading::lit) {
            glUseProgram(sky_);
            glDepthFunc(GL_ALWAYS);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }

        glUseProgram(surface_);
        glUniform1i(shows_paths_, shading == Shading::paths ? 1 : 0);
        glUniform1i(discards_, pass.plain_uniforms ? 1 : 0);
        glDepthFunc(GL_LESS);
        glUniform2i(has_passes_, 0, 0);
        for (const std::size_t object : pass.objects) {
            describe(object);
            draw_mesh(object);
        }
        for (const demo::GlassDraw& glass : pass.glass) {
            describe(glass, glass.reflection.value_or(index));
            draw_mesh(batch_->first_mirror + glass.mirror);
        }
        for (std::size_t cap = 0; cap < pass.caps.size(); ++cap) draw_cap(pass.caps[cap], index + 1 + cap);
    }

    /// Nothing can be in front of a cap, and the wall behind its portal may be nearer than it is.
    void draw_cap(const demo::Cap& cap, std::size_t block) const {
        describe(cap.glass, block);
        gl::upload(GL_ARRAY_BUFFER, cap_, cap.triangles, GL_STREAM_DRAW);
        read_vertices(cap_);
        glDepthFunc(GL_ALWAYS);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(cap.triangles.size()));
        glDepthFunc(GL_LESS);
        read_vertices(vertices_);
    }

    void bind_block(GLuint binding, std::size_t block) const {
        constexpr std::size_t size = sizeof(demo::PassUniforms);
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, blocks_, static_cast<GLintptr>(block * size), size);
    }

    /// `block` is that of the reflection.
    void describe(const demo::GlassDraw& glass, std::size_t block) const {
        describe(batch_->first_mirror + glass.mirror);
        bind_block(1, block);
        bind_block(2, glass.refraction.value_or(block));
        glUniform2i(has_passes_, glass.reflection ? 1 : 0, glass.refraction ? 1 : 0);
    }

    void describe(std::size_t instance) const {
        const auto& [world, material] = batch_->instances[instance];
        glUniformMatrix4fv(world_, 1, GL_FALSE, &world[0].x);
        glUniform4f(color_and_gloss_, material.color.x, material.color.y, material.color.z, material.gloss);
        glUniform4f(finish_, material.glow, material.tile, material.reflectance, material.ripple);
        glUniform1ui(object_, static_cast<GLuint>(instance));
    }

    void draw_mesh(std::size_t instance) const {
        const demo::IndexRange range = batch_->ranges[instance];
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT,
                       gl::at_offset(range.first * sizeof(std::uint32_t)));
    }

    std::optional<demo::Batch> batch_;

    std::string prelude_ = std::string(shaders::mirrorcam) + shaders::pass + shaders::lighting;
    GLuint surface_ = gl::program(prelude_ + shaders::surface + "#ifndef VERTEX\n" + shaders::torch + shaders::painted +
                                  shaders::glass + "#endif\n");
    GLuint sky_ = gl::program(prelude_ + shaders::sky);
    GLuint shadow_ = gl::program(shaders::shadow);
    GLint caster_world_ = glGetUniformLocation(shadow_, "world");
    GLint world_ = glGetUniformLocation(surface_, "world");
    GLint color_and_gloss_ = glGetUniformLocation(surface_, "color_and_gloss");
    GLint finish_ = glGetUniformLocation(surface_, "finish");
    GLint object_ = glGetUniformLocation(surface_, "object");
    GLint has_passes_ = glGetUniformLocation(surface_, "has_passes");
    GLint shows_paths_ = glGetUniformLocation(surface_, "shows_paths");
    GLint discards_ = glGetUniformLocation(surface_, "discards");

    GLuint vertex_array_ = gl::make(glGenVertexArrays);
    GLuint vertices_ = gl::make(glGenBuffers);
    GLuint indices_ = gl::make(glGenBuffers);
    GLuint cap_ = gl::make(glGenBuffers);
    GLuint lighting_ = gl::make(glGenBuffers);
    GLuint blocks_ = gl::make(glGenBuffers);
    GLuint torch_ = gl::make(glGenBuffers);
    GLuint sun_target_ = shadow_target(GL_TEXTURE1, glm::ivec2(demo::sun_map_size));
    GLuint torch_target_ = shadow_target(GL_TEXTURE2, {demo::torch_map_size, 2 * demo::torch_map_size});
};

} // namespace playground

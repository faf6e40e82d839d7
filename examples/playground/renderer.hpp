// Draws the demo's frames with WebGL2, a bounce at a time. That has no clip distances, so the fragment shader discards.
#pragma once

#include "atlas.hpp"
#include "programs.hpp"
#include "shadows.hpp"

namespace playground {

class Renderer {
public:
    Renderer() {
        glEnable(GL_SCISSOR_TEST);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glBindVertexArray(vertex_array_);
        for (GLuint location = 2; location <= 8; ++location) glVertexAttribDivisor(location, 1);
    }

    void load(const demo::Scene& scene) {
        meshes_.emplace(scene);
        has_sky_ = scene.lighting.sun != glm::vec4(0);
        // The sun stands still, so its shadows are drawn once.
        if (has_sky_) shadows_.draw_sun(*meshes_, scene);
    }

    [[nodiscard]] bool has_sky() const { return has_sky_; }

    /// Gives the number of draw calls for the mirror passes.
    int draw(const demo::Frame& planned, const demo::Lighting& lighting, const Settings& settings, const Atlas& atlas) {
        settings_ = settings;
        variant_.has_water = lighting.water.w > 0;
        variant_.has_torch = settings.torch;
        variant_.marks = settings.marks;
        variant_.shows_paths = settings.shading == Shading::paths;
        // The main pass is drawn as one more bounce, the last, whose layer is the screen.
        frame_ = planned;
        frame_.mirror_passes.push_back(planned.main_pass);
        const demo::Bounces bounces(frame_, meshes_->batch());
        shadows_.draw_torch(*meshes_, frame_.torch);
        upload(bounces, lighting);

        int draws = 0;
        for (const demo::Bounce& bounce : bounces.in_order) {
            if (bounce.bounces > 0) {
                atlas.draw_to(bounce.layer);
                draws += draw_bounce(bounces, bounce);
            } else {
                atlas.draw_to_screen(frame_.main_pass.viewport);
                draw_bounce(bounces, bounce);
            }
        }
        for (const demo::Cap& cap : frame_.main_pass.caps) draw_cap(cap);
        return draws;
    }

private:
    void upload(const demo::Bounces& bounces, const demo::Lighting& lighting) const {
        gl::upload_block(0, blocks_[0], demo::atlas_blocks_of(frame_));
        // Twice, since a block's size is rounded up.
        gl::upload_block(1, blocks_[1], std::vector(2, lighting));
        gl::upload_block(2, blocks_[2], std::vector{frame_.torch.uniforms});

        glBindVertexArray(vertex_array_);
        meshes_->bind();
        gl::upload(GL_ARRAY_BUFFER, instances_, bounces.instances, GL_STREAM_DRAW);
        glEnable(GL_CULL_FACE);
        // Faces step back from the lines on them.
        const float offset = settings_.shading == Shading::triangles ? 1 : 0;
        glPolygonOffset(offset, offset);
        // The first is the colour of the path that meets nothing: see glass.glsl.
        const glm::vec3 clear = variant_.shows_paths ? glm::vec3(0xB1, 0x79, 0x37) / 255.0F : glm::vec3(0.06F);
        glClearColor(clear.x, clear.y, clear.z, 1);
    }

    int draw_bounce(const demo::Bounces& bounces, const demo::Bounce& bounce) {
        int draws = has_sky_ && !variant_.shows_paths ? draw_skies(bounces, bounce) : 0;
        glBindVertexArray(vertex_array_);
        Variant objects = variant_;
        objects.is_mirrored = bounce.bounces > 0;
        Variant glass = objects;
        glass.is_glass = true;
        draws += draw_meshes(objects, bounces, bounce.objects);
        draws += draw_meshes(glass, bounces, bounce.glass);

        // These lines are a diagram, and so are not counted.
        objects.shows_edges = settings_.shading == Shading::triangles;
        if (objects.shows_edges) draw_meshes(objects, bounces, bounce.objects);
        return draws;
    }

    int draw_skies(const demo::Bounces& bounces, const demo::Bounce& bounce) const {
        glBindVertexArray(0);
        glDepthFunc(GL_ALWAYS);
        for (std::uint32_t i = 0; i < bounce.skies.count; ++i) {
            const std::uint32_t pass = bounces.fills[bounce.skies.first + i].pass;
            gl::scissor(frame_.mirror_passes[pass].scissor);
            programs_.use_sky(pass);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
        glDepthFunc(GL_LESS);
        return static_cast<int>(bounce.skies.count);
    }

    int draw_meshes(const Variant& variant, const demo::Bounces& bounces, const std::vector<demo::MeshDraw>& meshes) {
        if (!meshes.empty()) programs_.use(variant);
        int draws = 0;
        for (const auto& [mesh, instances] : meshes) {
            const std::uint32_t together = settings_.by_bounce ? instances.count : 1;
            for (std::uint32_t first = instances.first; first < instances.first + instances.count; first += together) {
                // A triangle is rasterised over all the scissor, though it is shaded only in its own pass.
                mc::PixelRect area = frame_.mirror_passes[bounces.instances[first].pass].scissor;
                for (std::uint32_t next = first + 1; next < first + together; ++next)
                    area = demo::united(area, frame_.mirror_passes[bounces.instances[next].pass].scissor);
                gl::scissor(area);
                read_instances(first);
                meshes_->draw(variant.shows_edges ? GL_LINES : GL_TRIANGLES, mesh, together);
                ++draws;
            }
        }
        return draws;
    }

    /// Nothing can be in front of a cap, and the wall behind its portal may be nearer than it is.
    void draw_cap(const demo::Cap& cap) {
        const demo::Batch& batch = meshes_->batch();
        const auto object = static_cast<std::uint32_t>(batch.first_mirror + cap.glass.mirror);
        const auto main = static_cast<std::uint32_t>(frame_.mirror_passes.size() - 1);
        const glm::uvec2 passes(cap.glass.reflection ? 1U << *cap.glass.reflection : 0U, 0);
        gl::upload(GL_ARRAY_BUFFER, instances_,
                   std::vector<demo::PassInstance>{{batch.instances[object], main, object, passes}}, GL_STREAM_DRAW);
        read_instances(0);
        gl::upload(GL_ARRAY_BUFFER, cap_, cap.triangles, GL_STREAM_DRAW);
        Meshes::read_vertices();
        gl::scissor(frame_.main_pass.scissor);
        Variant variant = variant_;
        variant.is_glass = variant.is_cap = true;
        programs_.use(variant);
        glDepthFunc(GL_ALWAYS);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(cap.triangles.size()));
        glDepthFunc(GL_LESS);
    }

    /// WebGL2 has no first instance, so the attributes start there. Six hold the matrix and the material.
    static void read_instances(std::size_t first) {
        using demo::PassInstance;
        const std::size_t start = first * sizeof(PassInstance);
        for (GLuint i = 0; i < 6; ++i) gl::attribute<PassInstance>(2 + i, 4, start + i * sizeof(glm::vec4));
        glEnableVertexAttribArray(8);
        glVertexAttribIPointer(8, 4, GL_UNSIGNED_INT, sizeof(PassInstance),
                               gl::at_offset(start + offsetof(PassInstance, pass)));
    }

    Settings settings_;
    Variant variant_; ///< What all of the frame's variants share.
    demo::Frame frame_;
    std::optional<Meshes> meshes_;
    bool has_sky_ = false;
    Shadows shadows_;
    Programs programs_;

    GLuint vertex_array_ = gl::make(glGenVertexArrays);
    GLuint instances_ = gl::make(glGenBuffers);
    GLuint cap_ = gl::make(glGenBuffers);
    std::array<GLuint, 3> blocks_{gl::make(glGenBuffers), gl::make(glGenBuffers), gl::make(glGenBuffers)};
};

} // namespace playground

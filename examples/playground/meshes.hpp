// A scene's meshes on the GPU.
#pragma once

#include "bounces.hpp"
#include "gl.hpp"

#include <cstddef>

namespace playground {

class Meshes {
public:
    explicit Meshes(const demo::Scene& scene) : batch_(scene) {
        // After the triangles come their edges, with twice as many indices.
        std::vector<std::uint32_t> indices = batch_.mesh.indices;
        indices.reserve(3 * indices.size());
        for (std::size_t first = 0; first < batch_.mesh.indices.size(); first += 3)
            for (const std::size_t corner : {0U, 1U, 1U, 2U, 2U, 0U})
                indices.push_back(batch_.mesh.indices[first + corner]);
        gl::upload(GL_ARRAY_BUFFER, buffers_[0], batch_.mesh.vertices, GL_STATIC_DRAW);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, buffers_[1], indices, GL_STATIC_DRAW);
    }
    Meshes(const Meshes&) = delete;
    Meshes& operator=(const Meshes&) = delete;
    ~Meshes() { glDeleteBuffers(2, buffers_.data()); }

    [[nodiscard]] const demo::Batch& batch() const { return batch_; }

    /// Attributes 0 and 1 read demo::Vertex from the bound array buffer.
    static void read_vertices() {
        gl::attribute<demo::Vertex>(0, 4, offsetof(demo::Vertex, position));
        gl::attribute<demo::Vertex>(1, 3, offsetof(demo::Vertex, normal));
    }

    /// To the bound vertex array.
    void bind() const {
        glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
        read_vertices();
    }

    /// `mode` is GL_TRIANGLES or GL_LINES.
    void draw(GLenum mode, demo::IndexRange range, std::uint32_t instances = 1) const {
        if (mode == GL_LINES)
            range = {static_cast<std::uint32_t>(batch_.mesh.indices.size()) + 2 * range.first, 2 * range.count};
        glDrawElementsInstanced(mode, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT,
                                gl::at_offset(range.first * sizeof(std::uint32_t)), static_cast<GLsizei>(instances));
    }

private:
    demo::Batch batch_;
    std::array<GLuint, 2> buffers_{gl::make(glGenBuffers), gl::make(glGenBuffers)};
};

} // namespace playground

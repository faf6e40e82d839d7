// The two layers that mirror passes draw into. They are separate textures: to sample one layer of an array while
// drawing to another is a feedback loop in WebGL2.
#pragma once

#include "gl.hpp"

namespace playground {

class Atlas {
public:
    void resize(glm::ivec2 size) {
        if (size == size_) return;
        size_ = size;
        glDeleteTextures(2, textures_.data());
        // A pass needs its depth only while it is drawn, so the layers share one buffer.
        glBindRenderbuffer(GL_RENDERBUFFER, depth_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.x, size.y);
        for (const std::size_t layer : {0U, 1U}) {
            textures_[layer] = gl::texture(GL_RGBA8, size);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[layer]);
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures_[layer], 0);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
        }
    }

    /// Clears a layer, and binds the other for its glass to sample.
    void draw_to(std::size_t layer) const { begin(framebuffers_.at(layer), {0, 0, size_.x, size_.y}, 1 - layer); }

    void draw_to_screen(const mc::PixelRect& screen) const { begin(0, screen, 0); }

    /// Copies the corner of a layer, `width` texels wide, to a place on the screen.
    void show(std::size_t layer, int width, const mc::PixelRect& place) const {
        gl::scissor(place);
        glClear(GL_COLOR_BUFFER_BIT);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_.at(layer));
        glBlitFramebuffer(0, 0, width, width * place.height / place.width, place.x, place.y, place.x + place.width,
                          place.y + place.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }

private:
    void begin(GLuint framebuffer, const mc::PixelRect& whole, std::size_t sampled) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glBindTexture(GL_TEXTURE_2D, textures_.at(sampled));
        glViewport(0, 0, whole.width, whole.height);
        gl::scissor(whole);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    glm::ivec2 size_{0};
    std::array<GLuint, 2> textures_{};
    std::array<GLuint, 2> framebuffers_{gl::make(glGenFramebuffers), gl::make(glGenFramebuffers)};
    GLuint depth_ = gl::make(glGenRenderbuffers);
};

} // namespace playground

// The same frames and the same judge, drawn by OpenGL: depth in [-1, 1], and rows from the bottom up.
#include "scene/batch.hpp"
#include "stage.hpp"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <fstream>
#include <iterator>

namespace render {
namespace {

std::string text_of(const std::string& path) {
    std::ifstream file(MIRRORCAM_SOURCE_DIR "/" + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Draws object numbers. Its OpenGL objects all go with its context.
class OpenGl {
public:
    explicit OpenGl(const demo::Scene& scene) : batch_(scene) {
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_API);
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        if (!context_) throw demo::NoDevice("EGL has no headless OpenGL 4.5");
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);

        use_program();
        GLuint vertex_array = 0;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
        std::vector<glm::vec4> corners;
        corners.reserve(batch_.mesh.indices.size());
        for (const std::uint32_t index : batch_.mesh.indices) corners.push_back(batch_.mesh.vertices[index].position);
        glCreateBuffers(3, buffers_.data());
        glNamedBufferData(buffers_[2], static_cast<GLsizeiptr>(corners.size() * sizeof(glm::vec4)), corners.data(),
                          GL_STATIC_DRAW);
        glBindBuffer(GL_ARRAY_BUFFER, buffers_[2]);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);
        glCreateFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        for (const GLenum feature : {GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_CLIP_DISTANCE0})
            glEnable(feature);
    }
    OpenGl(const OpenGl&) = delete;
    OpenGl& operator=(const OpenGl&) = delete;
    ~OpenGl() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    demo::Picture draw(const demo::Frame& frame) {
        const glm::uvec2 size(frame.main_pass.viewport.width, frame.main_pass.viewport.height);
        glm::uvec2 largest = size;
        textures_.clear();
        for (const glm::uvec2 layer : frame.layers) {
            add_texture(GL_R32UI, layer);
            largest = glm::max(largest, layer);
        }
        const GLuint picture = add_texture(GL_R32UI, size);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, add_texture(GL_DEPTH_COMPONENT24, largest), 0);
        glClipControl(GL_LOWER_LEFT, frame.clip.reversed_z ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(frame.clip.reversed_z ? GL_GREATER : GL_LESS);
        glClearDepth(frame.clip.reversed_z ? 0 : 1);

        for (const demo::Pass& pass : frame.mirror_passes) draw_pass(frame, pass, textures_[pass.layer]);
        draw_pass(frame, frame.main_pass, picture);

        demo::Picture drawn(size);
        for (unsigned y = 0; y < size.y; ++y)
            glReadPixels(0, static_cast<GLint>(size.y - 1 - y), static_cast<GLsizei>(size.x), 1, GL_RED_INTEGER,
                         GL_UNSIGNED_INT, &drawn.at(0, y));
        glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
        CHECK(glGetError() == GL_NO_ERROR);
        return drawn;
    }

private:
    void use_program() {
        program_ = glCreateProgram();
        const std::string body =
            text_of("include/mirrorcam/gpu/mirrorcam.glsl") + text_of("tests/render/shaders/numbers_opengl.glsl");
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const std::array source{"#version 330 core\n", stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                                    body.c_str()};
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, source.size(), source.data(), nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
        }
        glLinkProgram(program_);
        glUseProgram(program_);
        glUniformBlockBinding(program_, glGetUniformBlockIndex(program_, "ReflectedPass"), 1);
        REQUIRE(glGetError() == GL_NO_ERROR);
    }

    GLuint add_texture(GLenum format, glm::ivec2 size) {
        GLuint& texture = textures_.emplace_back();
        glCreateTextures(GL_TEXTURE_2D, 1, &texture);
        glTextureStorage2D(texture, 1, format, size.x, size.y);
        glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        return texture;
    }

    void set_block(GLuint binding, const mc::MirrorUniforms& block) const {
        glNamedBufferData(buffers_[binding], sizeof(block), &block, GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffers_[binding]);
    }

    void draw_pass(const demo::Frame& frame, const demo::Pass& pass, GLuint target) const {
        glBindTextureUnit(0, 0);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
        glViewport(pass.viewport.x, pass.viewport.y, pass.viewport.width, pass.viewport.height);
        glScissor(pass.scissor.x, pass.scissor.y, pass.scissor.width, pass.scissor.height);
        const glm::uvec4 nothing(1);
        glClearBufferuiv(GL_COLOR, 0, &nothing.x);
        glClear(GL_DEPTH_BUFFER_BIT);
        set_block(0, pass.uniforms);
        set_block(1, {});

        const auto at = [&](const char* name) { return glGetUniformLocation(program_, name); };
        const auto draw_instance = [&](std::size_t index, std::optional<std::size_t> reflection) {
            if (reflection) {
                set_block(1, frame.mirror_passes[*reflection].uniforms);
                glBindTextureUnit(0, textures_[frame.mirror_passes[*reflection].layer]);
            }
            glUniform1i(at("has_reflection"), reflection ? 1 : 0);
            glUniform1ui(at("object"), static_cast<GLuint>(index));
            glUniform1f(at("tile"), batch_.instances[index].material.tile);
            glUniformMatrix4fv(at("world"), 1, GL_FALSE, &batch_.instances[index].world[0].x);
            glDrawArrays(GL_TRIANGLES, static_cast<GLint>(batch_.ranges[index].first),
                         static_cast<GLsizei>(batch_.ranges[index].count));
        };
        for (const std::size_t object : pass.objects) draw_instance(object, std::nullopt);
        for (const demo::GlassDraw& glass : pass.glass)
            draw_instance(batch_.first_mirror + glass.mirror, glass.reflection);
    }

    demo::Batch batch_;
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLContext context_ = EGL_NO_CONTEXT;
    GLuint program_ = 0;
    GLuint framebuffer_ = 0;
    std::array<GLuint, 3> buffers_{}; ///< The two uniform blocks, and the vertices.
    std::vector<GLuint> textures_;
};

} // namespace

TEST_CASE("OpenGL draws the ray tracer's picture for every pose and camera", "[opengl]") {
    const demo::Scene scene = demo::room();
    OpenGl opengl = open_or_skip([&] { return OpenGl(scene); });
    const TracedScene tracer(scene);
    const demo::Mirrors oblique(scene, {});
    const demo::Mirrors by_clip_distance(scene, {mc::Fit::screen, false});

    constexpr mc::ClipSpace clip = mc::ClipSpace::opengl();
    const std::array<CameraKind, 5> kinds{{{"opengl-asymmetric", Lens::asymmetric, clip},
                                           {"opengl-jittered", Lens::jittered, clip},
                                           {"opengl-orthographic", Lens::orthographic, clip},
                                           {"opengl-infinite", Lens::infinite, clip},
                                           {"opengl-reversed", Lens::centered, clip.reversed()}}};
    for (const Pose& pose : room_poses) {
        for (const CameraKind& kind : kinds) {
            const Shot shot = make_shot(pose, kind);
            const Reference reference(tracer, shot.eye, 2);
            CHECK(reference.pixels_after(1) > 500);
            check_matches(reference, opengl.draw(without_clip_distances(planned_frame(oblique, shot.camera, 2))),
                          shot.name + "_oblique");
            check_matches(reference, opengl.draw(planned_frame(by_clip_distance, shot.camera, 2)),
                          shot.name + "_clip-distance");
        }
    }
}

} // namespace render

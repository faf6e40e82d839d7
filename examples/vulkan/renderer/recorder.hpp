// The commands that draw a pass, and the passes that are drawn in place inside it.
#pragma once

#include "frame.hpp"
#include "pipeline.hpp"
#include "renderer.hpp"

namespace demo {

using Commands = vk::raii::CommandBuffer;

inline constexpr auto both_stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

/// For one kind of target.
struct Pipelines {
    vk::raii::Pipeline mask;
    vk::raii::Pipeline sky; ///< Null if there is none.
    vk::raii::Pipeline objects;
    vk::raii::Pipeline glass;
    // For passes in place, and so only for the main target.
    vk::raii::Pipeline glass_depth = nullptr;
    vk::raii::Pipeline wipe = nullptr;
    vk::raii::Pipeline glass_over = nullptr;
};

/// What the commands of one frame refer to.
struct Resources {
    const Frame& frame;
    const Batch& batch;
    vk::PipelineLayout layout;
    /// One for each layer, to sample it. Their uniforms are uniforms_of(frame).
    const std::vector<vk::raii::DescriptorSet>& sets;
    vk::Buffer vertices;
    vk::Buffer caps;
    DrawCount& count; ///< Of the render pass that is being recorded.
};

inline vk::ClearColorValue no_color() {
    return std::array{1 / 255.0F, 0.0F, 0.0F, 0.0F};
}

inline vk::ClearDepthStencilValue farthest_depth(mc::ClipSpace clip) {
    return {clip.reversed_z ? 0.0F : 1.0F};
}

inline vk::CompareOp nearer(mc::ClipSpace clip) {
    return clip.reversed_z ? vk::CompareOp::eGreater : vk::CompareOp::eLess;
}

inline vk::Rect2D rect_of(const mc::PixelRect& rect) {
    return {{rect.x, rect.y}, {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height)}};
}

/// The one place where Y is turned over: a negative height puts NDC y = +1 in row 0.
inline vk::Viewport viewport_of(const mc::PixelRect& rect, mc::FirstRow first_row) {
    const glm::vec4 r(rect.x, rect.y, rect.width, rect.height);
    if (first_row == mc::FirstRow::ndc_top) return {r.x, r.y + r.w, r.z, -r.w, 0, 1};
    return {r.x, r.y, r.z, r.w, 0, 1};
}

inline void draw_instance(const Commands& commands, const Batch& batch, std::size_t instance) {
    const IndexRange range = batch.ranges[instance];
    commands.drawIndexed(range.count, 1, range.first, 0, static_cast<std::uint32_t>(instance));
}

class Recorder {
public:
    /// `index` counts the mirror passes, and then the main pass. The pass draws where the stencil is `level`.
    Recorder(const Commands& commands, const Resources& resources, const Pipelines& pipelines, std::size_t index,
             std::uint32_t level = 0)
        : commands_(commands), resources_(resources), pipelines_(pipelines), frame_(resources.frame), index_(index),
          pass_(index < frame_.mirror_passes.size() ? frame_.mirror_passes[index] : frame_.main_pass), level_(level) {}

    /// The main pass and the mirror passes differ only in their targets and their uniforms.
    void draw() const {
        enter();
        if (pass_.target == Target::in_place) {
            // What lies behind the glass is in the target already.
            commands_.setDepthCompareOp(vk::CompareOp::eAlways);
            fill(pipelines_.wipe, {0, 0, 1}, frame_.clip.reversed_z ? 0 : 1);
        }
        commands_.setDepthCompareOp(nearer(frame_.clip));
        for (const glm::vec3& line : pass_.mask) fill(pipelines_.mask, line, frame_.clip.reversed_z ? 1 : 0);
        if (*pipelines_.sky) fill(pipelines_.sky, {0, 0, 1}, 0);
        use(pipelines_.objects);
        for (const std::size_t object : pass_.objects) draw_surface(object);

        const auto pipeline_of = [&](const GlassDraw& glass) -> const vk::raii::Pipeline& {
            return is_in_place(glass.reflection) ? pipelines_.glass_depth : pipelines_.glass;
        };
        for (const GlassDraw& glass : pass_.glass) draw_glass(glass, pipeline_of(glass));
        // Nothing can be in front of a cap, and the wall behind its portal may be nearer than it is.
        commands_.setDepthCompareOp(vk::CompareOp::eAlways);
        for (std::size_t cap = 0; cap < pass_.caps.size(); ++cap) draw_cap(cap, pipeline_of(pass_.caps[cap].glass));

        for (std::size_t inner = 0; inner < index_; ++inner) {
            const auto shows = [inner](const GlassDraw& glass) { return glass.reflection == inner; };
            const bool shown =
                std::any_of(pass_.glass.begin(), pass_.glass.end(), shows) ||
                std::any_of(pass_.caps.begin(), pass_.caps.end(), [&](auto& cap) { return shows(cap.glass); });
            if (shown && is_in_place(inner)) draw_in_place(inner);
        }
    }

private:
    void draw_in_place(std::size_t inner) const {
        // Raise the stencil where the glass is the nearest thing,
        set_stencil(level_, vk::StencilOp::eIncrementAndClamp);
        commands_.setDepthCompareOp(vk::CompareOp::eEqual);
        draw_glass_of(inner, pipelines_.glass_depth);
        // draw its pass there,
        Recorder(commands_, resources_, pipelines_, inner, level_ + 1).draw();
        // and put back the stencil and the depth of the glass, with its own colour over the reflection.
        enter();
        set_stencil(level_ + 1, vk::StencilOp::eDecrementAndClamp);
        commands_.setDepthCompareOp(vk::CompareOp::eAlways);
        draw_glass_of(inner, pipelines_.glass_over);
    }

    void enter() const {
        commands_.setViewport(0, viewport_of(pass_.viewport, frame_.clip.first_row));
        commands_.setScissor(0, rect_of(pass_.scissor));
        commands_.setFrontFace(pass_.flips_winding ? vk::FrontFace::eClockwise : vk::FrontFace::eCounterClockwise);
        set_stencil(level_, vk::StencilOp::eKeep);
        bind({0, std::nullopt}, index_);
    }

    void set_stencil(std::uint32_t level, vk::StencilOp on_pass) const {
        constexpr auto faces = vk::StencilFaceFlagBits::eFrontAndBack;
        commands_.setStencilReference(faces, level);
        commands_.setStencilOp(faces, vk::StencilOp::eKeep, on_pass, vk::StencilOp::eKeep, vk::CompareOp::eEqual);
    }

    /// `block` is that of the reflection.
    void bind(const GlassDraw& glass, std::size_t block) const {
        // With nothing to sample, any layer will do but the one being drawn.
        const std::size_t other = (pass_.layer + 1) % frame_.layers.size();
        const std::optional<std::size_t> sampled = glass.reflection ? glass.reflection : glass.refraction;
        const std::size_t layer = sampled ? frame_.mirror_passes[*sampled].layer : other;
        const auto offset = [](std::size_t place) { return static_cast<std::uint32_t>(place * sizeof(PassUniforms)); };
        const std::array offsets{offset(index_), offset(block), offset(glass.refraction.value_or(index_))};
        commands_.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, resources_.layout, 0, *resources_.sets[layer],
                                     offsets);
        commands_.pushConstants<vk::Bool32>(
            resources_.layout, both_stages, 0,
            {glass.reflection ? VK_TRUE : VK_FALSE, glass.refraction ? VK_TRUE : VK_FALSE});
    }

    void use(const vk::raii::Pipeline& pipeline) const {
        commands_.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
    }

    /// The part of the viewport on the positive side of a line in NDC.
    void fill(const vk::raii::Pipeline& pipeline, const glm::vec3& line, float depth) const {
        use(pipeline);
        commands_.pushConstants<glm::vec4>(resources_.layout, both_stages, 0, glm::vec4(line, depth));
        commands_.draw(3, 1, 0, 0);
        resources_.count.add(1);
    }

    void draw_surface(std::size_t instance) const {
        draw_instance(commands_, resources_.batch, instance);
        resources_.count.add(1);
    }

    void draw_glass(const GlassDraw& glass, const vk::raii::Pipeline& pipeline) const {
        use(pipeline);
        bind(glass, glass.reflection.value_or(index_));
        draw_surface(resources_.batch.first_mirror + glass.mirror);
    }

    void draw_cap(std::size_t index, const vk::raii::Pipeline& pipeline) const {
        const Cap& cap = pass_.caps[index];
        vk::DeviceSize start = 0;
        for (std::size_t earlier = 0; earlier < index; ++earlier) start += pass_.caps[earlier].triangles.size();
        use(pipeline);
        bind(cap.glass, index_ + 1 + index);
        commands_.bindVertexBuffers(0, resources_.caps, {start * sizeof(Vertex)});
        commands_.draw(static_cast<std::uint32_t>(cap.triangles.size()), 1, 0,
                       static_cast<std::uint32_t>(resources_.batch.first_mirror + cap.glass.mirror));
        resources_.count.add(1);
        commands_.bindVertexBuffers(0, resources_.vertices, {0});
    }

    void draw_glass_of(std::size_t inner, const vk::raii::Pipeline& pipeline) const {
        for (const GlassDraw& glass : pass_.glass)
            if (glass.reflection == inner) draw_glass(glass, pipeline);
        for (std::size_t cap = 0; cap < pass_.caps.size(); ++cap)
            if (pass_.caps[cap].glass.reflection == inner) draw_cap(cap, pipeline);
    }

    [[nodiscard]] bool is_in_place(std::optional<std::size_t> pass) const {
        return pass && frame_.mirror_passes[*pass].target == Target::in_place;
    }

    const Commands& commands_;
    const Resources& resources_;
    const Pipelines& pipelines_;
    const Frame& frame_;
    std::size_t index_;
    const Pass& pass_;
    std::uint32_t level_;
};

} // namespace demo

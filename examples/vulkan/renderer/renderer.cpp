#include "renderer.hpp"

#include "bounce_recorder.hpp"
#include "sun.hpp"
#include "targets.hpp"

#include <chrono>

namespace demo {
namespace {

constexpr vk::Extent2D sun_extent(sun_map_size, sun_map_size);
constexpr vk::Extent2D torch_extent(torch_map_size, 2 * torch_map_size);

constexpr vk::PushConstantRange constants(both_stages, 0, sizeof(glm::mat4) + sizeof(glm::vec4));

vk::RenderingAttachmentInfo cleared(const Image& image, vk::ClearValue value) {
    return vk::RenderingAttachmentInfo(*image.view, image.layout)
        .setLoadOp(vk::AttachmentLoadOp::eClear)
        .setClearValue(value);
}

/// Adds the time that `work` takes to `ms`.
template <class Work>
void timed(double& ms, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    ms += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

class Renderer::Vulkan {
public:
    Vulkan(const Scene& scene, const RendererOptions& options)
        : options_(options), device_(options.validation_messages), batch_(scene),
          lighting_(device_.buffer(std::vector{scene.lighting}, Usage::eUniformBuffer)), features_(features_of(scene)),
          has_sky_(scene.lighting.sun != glm::vec4(0)) {
        if (has_sky_ && colors_) sun_ = {sun_pass(scene)};
    }

    [[nodiscard]] std::string device_name() const { return device_.properties().deviceName.data(); }

    Rendering draw(const Frame& frame) {
        const vk::Extent2D size = rect_of(frame.main_pass.viewport).extent;
        Targets targets = target_maker_.targets_for(frame, size);
        Rendering rendering{Picture({size.width, size.height}), {}, {}};
        const Buffer pixels = device_.buffer(rendering.picture.pixels, Usage::eTransferDst);
        const auto most_ticks = static_cast<std::uint32_t>(frame.mirror_passes.size() + 2);
        const auto clock = device_->createQueryPool({{}, vk::QueryType::eTimestamp, most_ticks});

        std::vector<Buffer> instances;
        device_.run([&](const Commands& commands) {
            std::uint32_t ticks = 0;
            const auto tick = [&] {
                commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *clock, ticks++);
            };
            commands.resetQueryPool(*clock, 0, most_ticks);
            commands.bindVertexBuffers(0, {*vertices_.buffer, *instances_.buffer}, {0, 0});
            commands.bindIndexBuffer(*indices_.buffer, 0, vk::IndexType::eUint32);
            draw_shadows(commands, shadow_map_, sun_extent, sun_, mc::FirstRow::ndc_bottom);
            draw_shadows(commands, torch_maps_, torch_extent, frame.torch.passes, frame.torch.first_row);
            for (Attachments& layer : targets.layers) become_sampled(commands, layer);
            tick();
            timed(rendering.record_ms, [&] {
                rendering.atlas = frame.drawing == Drawing::by_bounce
                                      ? draw_bounces(commands, frame, targets, instances, tick)
                                      : draw_passes(commands, frame, targets, tick);
            });
            draw_main_pass(commands, frame, targets, rendering.main);
            tick();
            Image& picture = targets.resolved ? *targets.resolved : targets.main.color;
            picture.become(commands, Layout::eTransferSrcOptimal);
            const vk::ImageSubresourceLayers color(vk::ImageAspectFlagBits::eColor, 0, 0, 1);
            commands.copyImageToBuffer(*picture.image, picture.layout, *pixels.buffer,
                                       vk::BufferImageCopy(0, 0, 0, color, {}, vk::Extent3D(size, 1)));
        });

        rendering.picture.pixels = pixels.read<std::uint32_t>();
        const std::vector<double> ms = intervals_ms(clock, static_cast<std::uint32_t>(rendering.atlas.size() + 2));
        for (std::size_t i = 0; i < rendering.atlas.size(); ++i) rendering.atlas[i].ms = ms[i];
        rendering.main.ms = ms.back();
        return rendering;
    }

private:
    /// One render pass for each mirror pass. Both ways call `tick()` after each render pass.
    template <class Tick>
    std::vector<Cost> draw_passes(const Commands& commands, const Frame& frame, Targets& targets,
                                  const Tick& tick) const {
        std::vector<Cost> costs;
        for (std::size_t index = 0; index < frame.mirror_passes.size(); ++index) {
            const Pass& pass = frame.mirror_passes[index];
            if (!pass.draws_to_atlas()) continue;
            Cost& cost = costs.emplace_back(Cost{{}, pass.bounces});
            Attachments& layer = targets.layers[pass.layer];
            begin_layer(commands, layer, pass.scissor, vk::AttachmentLoadOp::eClear, frame.clip);
            Recorder(commands, resources_of(frame, targets, cost), for_atlas_, index).draw();
            commands.endRendering();
            become_sampled(commands, layer);
            tick();
        }
        return costs;
    }

    /// One render pass for each bounce. `buffers` get its instances, and must last until the commands have run.
    template <class Tick>
    std::vector<Cost> draw_bounces(const Commands& commands, const Frame& frame, Targets& targets,
                                   std::vector<Buffer>& buffers, const Tick& tick) const {
        Bounces bounces(frame, batch_);
        buffers.push_back(device_.buffer(padded(std::move(bounces.instances)), Usage::eVertexBuffer));
        buffers.push_back(device_.buffer(padded(std::move(bounces.fills)), Usage::eVertexBuffer));
        std::vector<Cost> costs;
        for (const Bounce& bounce : bounces.in_order) {
            Cost& cost = costs.emplace_back(Cost{{}, bounce.bounces});
            Attachments& layer = targets.layers[bounce.layer];
            begin_layer(commands, layer, bounce.area, vk::AttachmentLoadOp::eLoad, frame.clip);
            draw_bounce(commands, resources_of(frame, targets, cost), {*buffers[0].buffer, *buffers[1].buffer},
                        for_bounces_, bounce);
            commands.endRendering();
            become_sampled(commands, layer);
            tick();
        }
        commands.bindVertexBuffers(1, *instances_.buffer, {0});
        return costs;
    }

    /// The main pass comes after the mirror passes, and takes with it those that are drawn in place.
    void draw_main_pass(const Commands& commands, const Frame& frame, Targets& targets, Cost& cost) const {
        targets.main.color.become(commands, Layout::eColorAttachmentOptimal);
        targets.main.depth.become(commands, Layout::eDepthStencilAttachmentOptimal);
        auto color = cleared(targets.main.color, no_color());
        if (targets.resolved) {
            targets.resolved->become(commands, Layout::eColorAttachmentOptimal);
            color.setResolveMode(vk::ResolveModeFlagBits::eAverage)
                .setResolveImageView(*targets.resolved->view)
                .setResolveImageLayout(targets.resolved->layout);
        }
        const auto depth = cleared(targets.main.depth, farthest_depth(frame.clip));
        commands.beginRendering({{}, rect_of(frame.main_pass.scissor), 1, 0, color, &depth, &depth});
        Recorder(commands, resources_of(frame, targets, cost), for_main_, frame.mirror_passes.size()).draw();
        commands.endRendering();
    }

    static void begin_layer(const Commands& commands, Attachments& layer, const mc::PixelRect& area,
                            vk::AttachmentLoadOp load, mc::ClipSpace clip) {
        layer.color.become(commands, Layout::eColorAttachmentOptimal);
        layer.depth.become(commands, Layout::eDepthStencilAttachmentOptimal);
        const auto color = cleared(layer.color, no_color()).setLoadOp(load);
        const auto depth = cleared(layer.depth, farthest_depth(clip)).setLoadOp(load);
        commands.beginRendering({{}, rect_of(area), 1, 0, color, &depth});
    }

    static void become_sampled(const Commands& commands, Attachments& layer) {
        for (Image* image : {&layer.color, &layer.depth}) image->become(commands, Layout::eShaderReadOnlyOptimal);
    }

    [[nodiscard]] Resources resources_of(const Frame& frame, const Targets& targets, DrawCount& count) const {
        return {frame, batch_, *layout_, targets.sets, *vertices_.buffer, *targets.caps.buffer, count};
    }

    /// Shadows do not depend on the eye, so one map serves every pass.
    void draw_shadows(const Commands& commands, Image& map, vk::Extent2D size, const std::vector<ShadowPass>& passes,
                      mc::FirstRow first_row) const {
        if (passes.empty()) {
            map.become(commands, Layout::eShaderReadOnlyOptimal);
            return;
        }
        map.become(commands, Layout::eDepthStencilAttachmentOptimal);
        const auto depth = cleared(map, vk::ClearDepthStencilValue(1));
        commands.beginRendering(vk::RenderingInfo({}, {{0, 0}, size}, 1).setPDepthAttachment(&depth));
        commands.setDepthCompareOp(vk::CompareOp::eLess);
        commands.setFrontFace(vk::FrontFace::eCounterClockwise);
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *shadow_);
        for (const ShadowPass& pass : passes) {
            commands.setViewport(0, viewport_of(pass.viewport, first_row));
            commands.setScissor(0, rect_of(pass.viewport));
            commands.pushConstants<glm::mat4>(*layout_, both_stages, 0, pass.view_projection);
            commands.pushConstants<glm::vec4>(*layout_, both_stages, sizeof(glm::mat4), pass.clip_plane);
            for (const std::size_t instance : pass.instances) draw_instance(commands, batch_, instance);
        }
        commands.endRendering();
        map.become(commands, Layout::eShaderReadOnlyOptimal);
    }

    [[nodiscard]] std::vector<double> intervals_ms(const vk::raii::QueryPool& clock, std::uint32_t count) const {
        constexpr std::size_t stride = sizeof(std::uint64_t);
        const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
        const auto ticks = clock.getResults<std::uint64_t>(0, count, count * stride, stride, flags).second;
        const double ms_per_tick = device_.properties().limits.timestampPeriod * 1e-6;
        std::vector<double> intervals(count - 1);
        for (std::size_t i = 0; i < intervals.size(); ++i)
            intervals[i] = static_cast<double>(ticks[i + 1] - ticks[i]) * ms_per_tick;
        return intervals;
    }

    [[nodiscard]] Pipelines pipelines_for(const Formats& formats, Drawing drawing = Drawing::by_pass) const {
        const auto make = [&](PipelineSpec spec) {
            spec.drawing = drawing;
            spec.features = features_;
            return make_pipeline(device_, *layout_, formats, spec);
        };
        // SwiftShader ignores the clip distances of a pipeline with no fragment shader, so even the mask has one.
        Pipelines pipelines{make({"mask.vert", "blank.frag", Reads::nothing, Writes::depth}),
                            colors_ && has_sky_ ? make({"sky.vert", "sky.frag", Reads::nothing, Writes::color})
                                                : nullptr,
                            make({"surface.vert", options_.object_shader, Reads::everything, Writes::both}),
                            make({"surface.vert", options_.glass_shader, Reads::everything, Writes::both})};
        if (formats.depth != depth_and_stencil) return pipelines;
        const PipelineSpec glass_depth{"surface.vert", "depth.frag", Reads::everything, Writes::depth};
        const PipelineSpec glass_over{"surface.vert", "glass_over.frag", Reads::everything, Writes::blend_and_depth};
        pipelines.glass_depth = make(glass_depth);
        pipelines.wipe = make({"mask.vert", "blank.frag", Reads::nothing, Writes::both});
        pipelines.glass_over = make(colors_ ? glass_over : glass_depth);
        return pipelines;
    }

    RendererOptions options_;
    Device device_;
    Batch batch_;
    Buffer lighting_;
    Features features_;
    bool has_sky_; ///< And so a sun.
    std::vector<ShadowPass> sun_;

    bool colors_ = options_.pixels == Pixels::colors;
    vk::Format format_ = colors_ ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm;
    vk::Filter filter_ = colors_ ? vk::Filter::eLinear : vk::Filter::eNearest;
    Formats main_{format_, depth_and_stencil,
                  options_.samples == Samples::four ? vk::SampleCountFlagBits::e4 : vk::SampleCountFlagBits::e1};

    Buffer vertices_ = device_.buffer(batch_.mesh.vertices, Usage::eVertexBuffer);
    Buffer indices_ = device_.buffer(batch_.mesh.indices, Usage::eIndexBuffer);
    Buffer instances_ = device_.buffer(batch_.instances, Usage::eVertexBuffer);
    Image shadow_map_ = device_.image(vk::Format::eD32Sfloat, sun_extent);
    Image torch_maps_ = device_.image(vk::Format::eD32Sfloat, torch_extent);
    TargetMaker target_maker_{device_, main_, filter_, *lighting_.buffer, *shadow_map_.view, *torch_maps_.view};

    vk::raii::PipelineLayout layout_ = device_->createPipelineLayout({{}, target_maker_.set_layout(), constants});
    vk::raii::Pipeline shadow_ =
        make_pipeline(device_, *layout_, {}, {"shadow.vert", "shadow.frag", Reads::positions, Writes::depth});
    Pipelines for_atlas_ = pipelines_for({format_});
    Pipelines for_bounces_ = pipelines_for({format_}, Drawing::by_bounce);
    Pipelines for_main_ = pipelines_for(main_);
};

Renderer::Renderer(const Scene& scene, const RendererOptions& options)
    : vulkan_(std::make_unique<Vulkan>(scene, options)) {}

Renderer::~Renderer() = default;

std::string Renderer::device_name() const {
    return vulkan_->device_name();
}

Rendering Renderer::draw(const Frame& frame) {
    return vulkan_->draw(frame);
}

} // namespace demo

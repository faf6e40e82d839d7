// One mirror in OpenSceneGraph 3.6.
#include "blocks.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <osg/Geometry>
#include <osg/Texture2D>
#include <osgViewer/Viewer>

namespace render {
namespace {

enum class Planes : std::uint8_t { given, automatic };

const osg::Vec4 osg_background(1 / 255.0F, 0, 0, 0);

/// In world space, and in the colour of its number.
osg::ref_ptr<osg::Geometry> osg_surface(const demo::Batch& batch, std::size_t surface) {
    const osg::ref_ptr<osg::Vec3Array> corners = new osg::Vec3Array;
    for (const glm::vec4& corner : triangles_of(batch, surface)) corners->push_back({corner.x, corner.y, corner.z});
    const glm::vec4 color = color_of(surface);
    const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
    colors->push_back({color.x, color.y, color.z, 1});

    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(corners);
    geometry->setColorArray(colors, osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners->size())));
    return geometry;
}

osg::ref_ptr<osg::Program> osg_glass_program() {
    osg::ref_ptr<osg::Program> program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, R"(#version 120
        uniform mat4 texture_matrix;
        varying vec4 uv;
        void main() { uv = texture_matrix * gl_Vertex; gl_Position = ftransform(); })"));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, R"(#version 120
        uniform sampler2D reflection;
        varying vec4 uv;
        void main() { gl_FragColor = texture2DProj(reflection, uv); })"));
    return program;
}

/// Gives the camera that draws `objects` for `glass` to sample.
osg::ref_ptr<osg::Camera> osg_mirror_pass(const osg::Camera& main, const mc::Mirror<float>& mirror, osg::Node& glass) {
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    const glm::uvec2 size(main.getViewport()->width(), main.getViewport()->height());
    texture->setTextureSize(static_cast<int>(size.x), static_cast<int>(size.y));
    texture->setInternalFormat(GL_RGBA8);
    texture->setResizeNonPowerOfTwoHint(false);
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    osg::StateSet& state = *glass.getOrCreateStateSet();
    state.setTextureAttributeAndModes(0, texture);
    state.setAttributeAndModes(osg_glass_program());

    osg::ref_ptr<osg::Camera> pass = new osg::Camera;
    pass->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    pass->setRenderOrder(osg::Camera::PRE_RENDER);
    pass->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    pass->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    pass->attach(osg::Camera::COLOR_BUFFER, texture);

    const auto to_glm = [](const osg::Matrixf& m) { return glm::make_mat4(m.ptr()); };
    const auto to_osg = [](const glm::mat4& m) { return osg::Matrixf(glm::value_ptr(m)); };
    const auto camera = mc::camera_from_view(to_glm(main.getViewMatrix()), to_glm(main.getProjectionMatrix()), size,
                                             mc::ClipSpace::opengl());
    mc::ViewOptions options;
    options.target_size = size;
    const auto view = mc::mirror_view(*camera, mirror, options);
    pass->setViewMatrix(to_osg(view->view));
    pass->setProjectionMatrix(to_osg(view->projection));
    pass->setViewport(view->viewport.x, view->viewport.y, view->viewport.width, view->viewport.height);
    state.getOrCreateUniform("texture_matrix", osg::Uniform::FLOAT_MAT4)->set(to_osg(view->texture_matrix));
    return pass;
}

demo::Picture osg_picture(const demo::Scene& scene, const Shot& shot, Planes planes) {
    const glm::ivec2 size(shot.eye.size);
    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setUpViewInWindow(0, 0, size.x, size.y);
    osg::Camera& main = *viewer.getCamera();
    main.setViewMatrix(osg::Matrixf(glm::value_ptr(glm::inverse(shot.camera.world))));
    main.setProjectionMatrix(osg::Matrixf(glm::value_ptr(shot.camera.projection)));
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size.x, size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    main.attach(osg::Camera::COLOR_BUFFER, image);

    const demo::Batch batch(scene);
    const osg::ref_ptr<osg::Group> objects = new osg::Group;
    for (std::size_t object = 0; object < batch.first_mirror; ++object) objects->addChild(osg_surface(batch, object));
    const osg::ref_ptr<osg::Geometry> glass = osg_surface(batch, batch.first_mirror);
    const osg::ref_ptr<osg::Camera> pass = osg_mirror_pass(main, demo::Mirrors(scene, {}).all().front().mirror, *glass);
    pass->addChild(objects);
    if (planes == Planes::automatic) pass->setComputeNearFarMode(osg::CullSettings().getComputeNearFarMode());
    for (osg::Camera* camera : {&main, pass.get()}) camera->setClearColor(osg_background);

    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    for (osg::Node* child : std::array<osg::Node*, 3>{pass, objects, glass}) root->addChild(child);
    viewer.setSceneData(root);
    viewer.frame();

    demo::Picture picture(shot.eye.size);
    std::memcpy(picture.pixels.data(), image->data(), image->getTotalSizeInBytes());
    return without_alpha(turned_over(picture));
}

} // namespace

TEST_CASE("OpenSceneGraph draws the ray tracer's picture, unless it chooses the near and far planes", "[osg]") {
    const demo::Scene scene = blocks(1);
    const TracedScene tracer(scene, Naming::last_surface);
    double worst = 0;
    for (const Pose& pose : block_poses) {
        const Shot shot = make_shot(pose, {"osg", Lens::asymmetric, mc::ClipSpace::opengl()}, {400, 240});
        const Reference reference(tracer, shot.eye, 1);
        CHECK(reference.pixels_after(1) > 5000);
        check_matches(reference, osg_picture(scene, shot, Planes::given), shot.name);
        worst = std::max(worst, share_wrong(reference, osg_picture(scene, shot, Planes::automatic)));
    }
    CHECK(worst > 0.1);
}

} // namespace render

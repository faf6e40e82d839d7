#include "outside.hpp"
#include "shader_cases.hpp"

namespace render {

TEST_CASE("The GLSL ES and WGSL functions agree with the C++, from blocks and from loose uniforms") {
    const std::string language = GENERATE("glslEsWithBlocks", "glslEsWithLooseUniforms", "wgsl");
    CAPTURE(language);
    const std::vector<ShaderCase> cases = shader_cases();
    static_assert(sizeof(ShaderCase) == 2240, "probe.js knows the layout");
    const auto answers = run_outside<Answer>(in_chromium("probe.js", language), cases);
    REQUIRE(answers.size() == cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) check_answer(cases[i], answers[i]);
}

} // namespace render

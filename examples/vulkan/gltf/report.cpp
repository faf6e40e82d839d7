#include "report.hpp"

#include <algorithm>
#include <iomanip>
#include <map>
#include <sstream>

namespace demo::gltf {
namespace {

constexpr std::size_t most_lines = 10;

struct Line {
    std::size_t first_part;
    std::size_t part_count = 0;
};

std::vector<Line> lines_of(const std::vector<Part>& parts, const std::vector<Verdict>& verdicts) {
    std::map<std::pair<std::string, std::string>, std::size_t> line_of;
    std::vector<Line> lines;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const auto [found, is_new] = line_of.try_emplace({parts[part].finish.name, verdicts[part].text}, lines.size());
        if (is_new) lines.push_back({part});
        ++lines[found->second].part_count;
    }
    std::sort(lines.begin(), lines.end(), [&](const Line& a, const Line& b) {
        return std::pair(verdicts[a.first_part].fate, a.first_part) <
               std::pair(verdicts[b.first_part].fate, b.first_part);
    });
    return lines;
}

std::string named(const std::string& kind, const std::string& name) {
    std::ostringstream text;
    text << kind << ' ' << std::quoted(name);
    return name.empty() ? "no " + kind + " name" : text.str();
}

} // namespace

void print_report(const std::vector<Part>& parts, const std::vector<Verdict>& verdicts, std::size_t mirror_count,
                  std::ostream& report) {
    std::vector<Line> lines = lines_of(parts, verdicts);
    lines.resize(std::min(lines.size(), most_lines));
    std::size_t unlisted = parts.size();
    for (const auto& [first, count] : lines) {
        const Part& part = parts[first];
        report << part.mesh_name << " (" << named("node", part.node_name) << ", " << named("material", part.finish.name)
               << ')';
        if (count > 1) report << " and " << count - 1 << " more";
        report << ": " << verdicts[first].text << '\n';
        unlisted -= count;
    }
    if (mirror_count == 0)
        report << "Nothing is a mirror. To make one, give --mirror with the name of a material, a mesh or a node.\n";
    if (unlisted == 0) return;
    const auto has_glass = [](const Verdict& verdict) { return verdict.fate == Fate::glass; };
    report << "... and " << unlisted << " more. In all, " << std::count_if(verdicts.begin(), verdicts.end(), has_glass)
           << " of " << parts.size() << " primitives have glass, and the count of mirrors is " << mirror_count << ".\n";
}

} // namespace demo::gltf

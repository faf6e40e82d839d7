// Says what became of a file's parts, in a few lines.
#pragma once

#include "file.hpp"

#include <ostream>

namespace demo::gltf {

/// What became of a part, in the report's order.
enum class Fate : std::uint8_t { glass, no_glass_found, not_searched };

struct Verdict {
    Fate fate;
    std::string text;
};

/// `verdicts` has one for each part. Parts with the same material and verdict share a line.
void print_report(const std::vector<Part>& parts, const std::vector<Verdict>& verdicts, std::size_t mirror_count,
                  std::ostream& report);

} // namespace demo::gltf

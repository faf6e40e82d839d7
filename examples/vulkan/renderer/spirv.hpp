#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace demo {

/// A shader that the build has compiled, by the name of its source file.
inline std::vector<std::uint32_t> read_spirv(const std::string& name) {
    const std::string path = MIRRORCAM_SPIRV_DIR "/" + name + ".spv";
    const auto bytes = std::filesystem::file_size(path);
    std::vector<std::uint32_t> words(bytes / sizeof(std::uint32_t));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(bytes));
    return words;
}

} // namespace demo

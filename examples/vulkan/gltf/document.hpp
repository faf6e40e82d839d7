// A glTF file's JSON and the bytes of its buffer views. A buffer is loaded when it is first needed, so those that hold
// only textures, or stand in for compressed data, are never opened.
#pragma once

#include "compression.hpp"
#include "extensions.hpp"

#include <glib.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace demo::gltf {

inline std::string contents_of(const std::filesystem::path& path, const std::string& error) {
    if (!std::filesystem::is_regular_file(path)) throw std::runtime_error(error);
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(path.string() + " cannot be opened");
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

inline std::string_view slice(std::string_view bytes, std::uint64_t start, std::uint64_t length,
                              const std::string& error) {
    if (start > bytes.size() || length > bytes.size() - start) throw std::runtime_error(error);
    return bytes.substr(start, length);
}

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

/// A GLB file is its magic, version and length, and then chunks that each start with a length and a type. Any other
/// file is all JSON.
inline Chunks chunks_of(std::string_view file) {
    if (file.substr(0, 4) != "glTF") return {file, {}};
    const auto part = [&](std::uint64_t start, std::uint64_t length) {
        return slice(file, start, length, "it is cut short");
    };
    const auto word_at = [&](std::uint64_t start) {
        std::uint32_t word = 0;
        std::memcpy(&word, part(start, 4).data(), 4);
        return word;
    };
    if (word_at(4) != 2) throw wrong_version(std::to_string(word_at(4)) + ".0");
    file = part(0, word_at(8));
    const std::string_view json = part(20, word_at(12));
    const std::uint64_t next = 20 + json.size();
    const bool has_binary = next + 8 <= file.size() && part(next + 4, 3) == "BIN";
    return {json, has_binary ? part(next + 8, word_at(next)) : ""};
}

/// The bytes in a data URI, or in the file that a relative one names.
inline std::string bytes_at(const std::string& uri, const std::filesystem::path& folder) {
    if (uri.rfind("data:", 0) == 0) {
        gsize size = 0;
        const std::unique_ptr<guchar, void (*)(void*)> bytes(g_base64_decode(&uri[uri.find(',') + 1], &size), g_free);
        return {bytes.get(), bytes.get() + size};
    }
    const std::unique_ptr<char, void (*)(void*)> name(g_uri_unescape_string(uri.c_str(), nullptr), g_free);
    if (!name) throw std::runtime_error("the URI " + uri + " is wrongly escaped; write a % as %25");
    return contents_of(folder / std::filesystem::u8path(name.get()),
                       std::string("its buffer ") + name.get() + " is not beside it");
}

class Document {
public:
    explicit Document(const std::filesystem::path& path) : folder_(path.parent_path()) {
        const std::string file = contents_of(path, "there is no such file");
        const Chunks chunks = chunks_of(file);
        root_ = Json::parse(chunks.json);
        binary_ = chunks.binary;
        check_requirements(root_);
    }

    [[nodiscard]] const Json& root() const { return root_; }

    /// An item of one of the root's arrays.
    [[nodiscard]] const Json& item(const char* array, std::uint64_t index) const {
        const Json& items = member(root_, array);
        if (index >= items.size())
            throw std::runtime_error(std::string("it refers to ") + array + "[" + std::to_string(index) +
                                     "], which it does not have");
        return items.at(index);
    }

    /// After any EXT_meshopt_compression is decoded. The bytes last as long as the document.
    std::string_view view(std::uint64_t index) {
        const Json& plain = item("bufferViews", index);
        const Json& packed = extension(plain, "EXT_meshopt_compression");
        if (packed.empty()) return range(plain);
        if (decoded_.count(index) == 0)
            decoded_[index] =
                decode_meshopt(range(packed), {whole(packed.at("count")), whole(packed.at("byteStride")),
                                               packed.at("mode").get<std::string>(), packed.value("filter", "NONE")});
        return decoded_[index];
    }

private:
    std::string_view buffer(std::uint64_t index) {
        const Json& json = item("buffers", index);
        if (!json.contains("uri")) return index == 0 ? std::string_view(binary_) : "";
        if (buffers_.count(index) == 0) buffers_[index] = bytes_at(json.at("uri").get<std::string>(), folder_);
        return buffers_[index];
    }

    std::string_view range(const Json& view) {
        const std::uint64_t index = whole(view.at("buffer"));
        return slice(buffer(index), whole(view, "byteOffset", 0), whole(view.at("byteLength")),
                     "a buffer view runs past the end of buffer " + std::to_string(index));
    }

    std::filesystem::path folder_;
    Json root_;
    std::string binary_;
    std::map<std::uint64_t, std::string> buffers_;
    std::map<std::uint64_t, std::string> decoded_;
};

} // namespace demo::gltf

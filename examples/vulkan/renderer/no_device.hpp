#pragma once

#include <stdexcept>
#include <string>

namespace demo {

struct NoDevice : std::runtime_error {
    explicit NoDevice(const std::string& cause)
        : std::runtime_error(
              "No usable graphics device (" + cause +
              "). Install your GPU's driver, or Mesa's, which needs no GPU. On Debian and Ubuntu:\n"
              "    apt install mesa-vulkan-drivers vulkan-validationlayers libegl-mesa0 libgl1-mesa-dri") {}
};

} // namespace demo

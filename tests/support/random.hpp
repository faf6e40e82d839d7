#pragma once

#include "../../examples/common/scene/random.hpp"

namespace support {

using demo::Random;

} // namespace support

// Prints the demo's gallery, for bench.js.
#include "scene_json.hpp"

#include <iostream>

int main() {
    std::cout << render::json_of(demo::gallery());
}

"""A Conan 2 recipe, built from the checkout that it lies in."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake
from conan.tools.files import copy


class Mirrorcam(ConanFile):
    name = "mirrorcam"
    description = "Cameras for flat mirrors"
    license = "MIT"
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"
    no_copy_source = True

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        header = (self._checkout / "include/mirrorcam/version.hpp").read_text()
        self.version = ".".join(re.findall(r"#define MIRRORCAM_VERSION_\w+ (\d+)", header))

    def export_sources(self) -> None:
        for name in ("CMakeLists.txt", "LICENSE"):
            copy(self, name, self._checkout, self.export_sources_folder)
        for folder in ("cmake", "include"):
            copy(self, "*", self._checkout / folder, Path(self.export_sources_folder, folder))

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]")

    def package_id(self) -> None:
        self.info.clear()

    def package(self) -> None:
        cmake = CMake(self)
        cmake.configure({f"MIRRORCAM_{name}": "OFF" for name in ("BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_C", "FETCH")})
        cmake.install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # CMakeDeps loads mirrorcam's own package, whose targets ask for C++17 whatever the profile's cppstd is. Were
        # CMake to find that package directly, it would cache its folder, and keep to it after a newer one is installed.
        self.cpp_info.set_property("cmake_build_modules", ["share/cmake/mirrorcam/mirrorcam-config.cmake"])
        self.cpp_info.set_property("cmake_target_name", "mirrorcam::conan_headers")
        self.cpp_info.set_property("cmake_config_version_compat", "SameMinorVersion")

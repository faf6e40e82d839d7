"""Stands in for the registry's GLM, with the headers in the folder OWN_GLM.

Like that one, it has a binary for each set of settings, and a target for the headers beside one for the library.
"""

import os

from conan import ConanFile
from conan.tools.files import copy


class Glm(ConanFile):
    name = "glm"
    version = "1.0.3"
    package_type = "static-library"
    settings = "os", "arch", "compiler", "build_type"

    def package(self) -> None:
        copy(self, "glm/*", os.environ["OWN_GLM"], os.path.join(self.package_folder, "include"))

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_target_name", "none")
        self.cpp_info.components["headers"].set_property("cmake_target_name", "glm::glm-header-only")
        self.cpp_info.components["library"].set_property("cmake_target_name", "glm::glm")
        self.cpp_info.components["library"].requires = ["headers"]

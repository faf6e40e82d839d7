"""Stands in for the registry's GLM, with the headers in the folder OWN_GLM."""

import os

from conan import ConanFile
from conan.tools.files import copy


class Glm(ConanFile):
    name = "glm"
    version = "1.0.3"
    package_type = "header-library"

    def package(self) -> None:
        copy(self, "glm/*", os.environ["OWN_GLM"], os.path.join(self.package_folder, "include"))

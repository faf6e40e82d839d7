"""A Conan 2 recipe, built from the checkout that it lies in."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy


class Mirrorcam(ConanFile):
    name = "mirrorcam"
    description = "Cameras for flat mirrors"
    license = "MIT"
    package_type = "header-library"
    settings = "compiler"
    no_copy_source = True

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        header = (self._checkout / "include/mirrorcam/version.hpp").read_text()
        self.version = ".".join(re.findall(r"#define MIRRORCAM_VERSION_\w+ (\d+)", header))

    def export_sources(self) -> None:
        copy(self, "LICENSE", self._checkout, self.export_sources_folder)
        copy(self, "*", self._checkout / "include", Path(self.export_sources_folder, "include"))

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]")

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 17)

    def package_id(self) -> None:
        self.info.clear()

    def package(self) -> None:
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))
        copy(self, "include/*", self.source_folder, self.package_folder)

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []

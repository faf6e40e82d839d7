"""Usage: names.py [INCLUDE_FOLDER]

Each public name must be in the reference and in tests/compatibility. With a folder, it lists that folder's names instead.
"""

import json
import pathlib
import re
import subprocess
import sys
from collections.abc import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
SCOPES = {"NamespaceDecl", "CXXRecordDecl", "EnumDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "VarTemplateDecl", "TypeAliasTemplateDecl"}
LEAVES = {"FunctionDecl", "CXXMethodDecl", "FieldDecl", "VarDecl", "TypeAliasDecl", "EnumConstantDecl"}
PRIVATE = {"detail", "internal"}


def public_names(node: dict, scope: str) -> Iterator[str]:
    name, kind = node.get("name", ""), node.get("kind")
    if node.get("isImplicit") or name in PRIVATE or name.startswith("operator"):
        return
    # A member of `detail` may be defined outside it.
    if "parentDeclContextId" in node:
        return
    if kind in LEAVES or kind in SCOPES:
        yield scope + name
    if kind in SCOPES or kind in TEMPLATES:
        access = "private" if node.get("tagUsed") == "class" else "public"
        for child in node.get("inner", []):
            access = child["access"] if child.get("kind") == "AccessSpecDecl" else access
            if access == "public":
                yield from public_names(child, scope if kind in TEMPLATES else f"{scope}{name}::")


def names_in(include: pathlib.Path) -> list[str]:
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=mirrorcam"]
    command = ["clang++-19", "-std=c++17", "-fsyntax-only", *dump, str(include / "mirrorcam/mirrorcam.hpp")]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    namespaces = json.loads("[" + text.replace("\n}\n{", "\n},{") + "]")
    names = {name for namespace in namespaces for name in public_names(namespace, "")}
    return sorted(name.removeprefix("mirrorcam::") for name in names if name.startswith("mirrorcam::"))


def missing(names: list[str], where: str, files: list[pathlib.Path]) -> list[str]:
    words = set(re.findall(r"\w+", "".join(file.read_text() for file in files)))
    return [f"{name} is not in {where}" for name in names if name.split("::")[-1] not in words]


if len(sys.argv) > 1:
    print("\n".join(names_in(pathlib.Path(sys.argv[1]))))
    sys.exit()

cpp = names_in(ROOT / "include")
c_header = (ROOT / "include/mirrorcam/c/mirrorcam.h").read_text()
c_functions = re.findall(r"\b(mirrorcam_\w+)\(", c_header)
c_constants = re.findall(r"\b(MIRRORCAM_\w+)(?: =|,| })", c_header)
faults = [
    *missing(cpp, "the reference", [ROOT / "docs/reference.md"]),
    *missing(c_functions, "the reference", [ROOT / "docs/c.md"]),
    *missing(cpp + c_functions + c_constants, "tests/compatibility", list((ROOT / "tests/compatibility").iterdir())),
]
if faults:
    sys.exit("\n".join(faults))
print(f"All {len(cpp)} C++ names and {len(c_functions)} C functions are in the reference and in tests/compatibility.")

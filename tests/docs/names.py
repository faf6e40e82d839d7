"""Usage: names.py [INCLUDE_FOLDER]

Each public name must be in the reference, and each public function and class in everything.cpp or the C tests.
With a folder, it lists that folder's names instead.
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
# A class publishes a member of its base by `using`.
USINGS = {"UsingDecl", "UnresolvedUsingValueDecl", "UnresolvedUsingTypenameDecl"}
CODE = {"FunctionDecl", "CXXMethodDecl", "CXXRecordDecl"}
PRIVATE = {"detail"}


def public_names(node: dict, scope: str) -> Iterator[tuple[str, str]]:
    """Gives each name with the kind of its declaration."""
    name, kind = node.get("name", "").split("::")[-1], node.get("kind")
    if node.get("isImplicit") or name in PRIVATE or name.startswith("operator"):
        return
    # A member of `detail` may be defined outside it.
    if "parentDeclContextId" in node:
        return
    if kind in LEAVES | SCOPES | USINGS:
        yield scope + name, kind
    if kind in SCOPES or kind in TEMPLATES:
        access = "private" if node.get("tagUsed") == "class" else "public"
        for child in node.get("inner", []):
            access = child["access"] if child.get("kind") == "AccessSpecDecl" else access
            if access == "public":
                yield from public_names(child, scope if kind in TEMPLATES else f"{scope}{name}::")


def names_in(include: pathlib.Path) -> dict[str, str]:
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=mirrorcam"]
    command = ["clang++-19", "-std=c++17", "-fsyntax-only", *dump, str(include / "mirrorcam/mirrorcam.hpp")]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    namespaces = json.loads("[" + text.replace("\n}\n{", "\n},{") + "]")
    names = sorted(found for namespace in namespaces for found in public_names(namespace, ""))
    return {name.removeprefix("mirrorcam::"): kind for name, kind in names if name.startswith("mirrorcam::")}


def missing(names: list[str], where: str, files: list[pathlib.Path]) -> list[str]:
    words = set(re.findall(r"\w+", "".join(file.read_text() for file in files)))
    return [f"{name} is not in {where}" for name in names if name.split("::")[-1] not in words]


if len(sys.argv) > 1:
    print("\n".join(names_in(pathlib.Path(sys.argv[1]))))
    sys.exit()

cpp = names_in(ROOT / "include")
c_header = (ROOT / "include/mirrorcam/c/mirrorcam.h").read_text()
c_functions = re.findall(r"\b(mirrorcam_\w+)\(", c_header)
cpp_code = [name for name, kind in cpp.items() if kind in CODE]
faults = [
    *missing(list(cpp), "the reference", [ROOT / "docs/reference.md"]),
    *missing(c_functions, "the reference", [ROOT / "docs/c.md"]),
    *missing(cpp_code, "everything.cpp", [ROOT / "tests/portability/everything.cpp"]),
    *missing(c_functions, "tests/c", list((ROOT / "tests/c").iterdir())),
]
if faults:
    sys.exit("\n".join(faults))
print(f"All {len(cpp)} C++ names and {len(c_functions)} C functions are in the reference.")

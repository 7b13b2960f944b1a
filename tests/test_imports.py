"""Imports point one way, as docs/code.md draws them."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "tagger"
PLUMBING = ["version", "errors", "limits", "jit", "lists", "arrays", "atomic", "inputs", "batches"]
TEXT = ["tagsets", "text", "formats", "corpora"]
MODEL = [
    "hmm",
    "storage",
    "counts",
    "states",
    "sketch",
    "normalise",
    "vectors",
    "emissions",
    "model",
    "model_file",
]
USE = ["inference", "learning", "tagger", "induction", "evaluation", "integrations", "cli"]
ORDER = [*PLUMBING, *TEXT, *MODEL, *USE]
SOURCES = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE or path.name[0] != "_"]


def imported(node):
    """The parts of the package that are imported at run time."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "tagger":
        yield from node.module.split(".")[1:2] or [name.name.lower() for name in node.names]
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_what_lies_below_it(part):
    allowed = [*PLUMBING, part] if part == "hmm" else ORDER[: ORDER.index(part) + 1]
    for path in SOURCES:
        owner = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert owner in ORDER
        if owner == part:
            assert set(imported(ast.parse(path.read_text("utf-8")))) <= set(allowed), path

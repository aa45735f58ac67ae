"""Annotations that mean one thing up to Python 3.13 and another from 3.14.

From 3.14, a class's annotations are evaluated on first use, after its whole body has run. A name
in one then finds the class's own attribute of that name: a later default or method, or the slot of
a struct's field. So `date: date` no longer means `datetime.date`.
"""

import ast

import pytest

from tests.support.servers.server import ROOT

PACKAGES = ("benchmarks", "campaigns", "characters", "rolls", "rules", "table", "toughluck")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def attributes_of(cls):
    """The names of a class's fields and methods. Nested classes and aliases are meant as types."""
    for statement in cls.body:
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
            yield statement.target.id
        elif isinstance(statement, FUNCTIONS):
            yield statement.name
        elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call):
            yield from (each.id for each in statement.targets if isinstance(each, ast.Name))


def annotations_of(cls):
    for statement in cls.body:
        if isinstance(statement, ast.AnnAssign):
            yield statement.annotation
        elif isinstance(statement, FUNCTIONS):
            arguments = (each for each in ast.walk(statement.args) if isinstance(each, ast.arg))
            yield from filter(None, (statement.returns, *(each.annotation for each in arguments)))


def shadowed_names(source):
    """Each name in an annotation that an attribute of the same class hides, as `Class.name`."""
    found = set()
    for cls in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef)):
        nodes = (node for annotation in annotations_of(cls) for node in ast.walk(annotation))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        found |= {f"{cls.name}.{name}" for name in used.intersection(attributes_of(cls))}
    return found


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("date: date", {"Row.date"}),
        ("days: list[date]; date: str = ''", {"Row.date"}),
        ("seats: list[int]\n def list(self): ...", {"Row.list"}),
        ("date = DateField()\n def moved(self, to: date): ...", {"Row.date"}),
        ("date: datetime.date; day: int", set()),
    ],
)
def test_the_check_finds_a_name_that_a_field_or_a_method_hides(body, expected):
    assert shadowed_names(f"class Row:\n {body}") == expected


def test_no_annotation_uses_a_name_that_its_own_class_hides():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    assert len(files) > 100
    found = {str(file.relative_to(ROOT)): shadowed_names(file.read_bytes()) for file in files}
    assert {file: names for file, names in found.items() if names} == {}

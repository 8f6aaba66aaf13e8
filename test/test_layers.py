import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "grounded_lang_ros"
# A layer may import from those before it. Modules directly in the package come first.
LAYERS = (
    *(
        "perception",
        "features",
        "language",
        "space",
        "memory",
        "prior",
        "learning",
        "sources",
        "dialogue",
        "evaluation",
    ),
    *("msg", "srv", "console", "nodes", "cli"),
)
SOURCES = [path for path in PACKAGE.rglob("*.py") if path.parent.name not in ("msg", "srv")]


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def rank(name):
    return LAYERS.index(name) if name in LAYERS else -1


def test_imports_point_towards_the_core():
    wrong = [
        (str(path), ".".join(name))
        for path in SOURCES
        for name in imports(path)
        if path != PACKAGE / "__init__.py" and name[0] == PACKAGE.name
        if rank(name[1]) > rank(path.relative_to(PACKAGE).parts[0])
    ]
    assert wrong == []


def test_geometry_has_no_language_in_it():
    space = [path for path in SOURCES if path.parent.name == "space"]
    assert {name[1] for path in space for name in imports(path) if name[0] == PACKAGE.name} == {"space", "view"}


def test_only_the_nodes_import_rclpy():
    assert {
        path.relative_to(PACKAGE).parts[0] for path in SOURCES if any(name[0] == "rclpy" for name in imports(path))
    } == {"nodes"}


def test_the_tracker_knows_a_segmenter_only_by_its_contract():
    tracking = (path for path in SOURCES if path.parent.name == "tracking")
    used = {name[-1] for path in tracking for name in imports(path) if "segmentation" in name}
    assert used == {"DEFAULTS", "segment_tabletop"}


def test_no_two_public_classes_have_one_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCES)
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_the_modules_of_the_page_import_in_no_circle():
    scripts = (PACKAGE / "console" / "static").glob("*.js")
    graph = {path.name: re.findall(r'"\./(\w+\.js)"', path.read_text("utf-8")) for path in scripts}
    assert set(TopologicalSorter(graph).static_order()) == set(graph)

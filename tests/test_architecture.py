import ast
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from malady.cli.app import _MODULES
from tests.support import ROOT

SOURCE = ROOT / "src" / "malady"
CORE = {"model", "data", "rules"}
MAY_IMPORT = {
    "model": set(),
    "data": {"model"},
    "rules": {"model"},
    "writing": {"model", "data"},
    "reading": {"model", "data", "writing"},
    "chances": CORE,
    "views": {"model", "rules", "chances"},
    "store": CORE,
    "compendium": CORE | {"reading", "writing", "store", "views"},
    "campaign": CORE | {"writing", "chances", "store", "views", "compendium"},
    "web": CORE | {"chances", "store", "views", "compendium", "campaign"},
    "cli": CORE | {"chances", "views", "compendium", "campaign", "web"},
}
DOORS_TO_THE_ODDS = {"questions", "choices", "reports", "victims", "curve.level", "curve.points", "curve.reports"}
DOORS_TO_THE_ODDS |= {"outbreak.town", "outbreak.reports"}


@cache
def imports_under(package):
    """The modules that each module imports, anywhere in it: in a function or under TYPE_CHECKING too."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted(package.rglob("*.py"))
    }

    def imported_by(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in paths else node.module for name in names)

    return {module: sorted({*imported_by(path)}) for module, path in paths.items()}


def imports_in(layer):
    modules = imports_under(SOURCE).items()
    return {name for module, names in modules if f"{module}.".startswith(f"malady.{layer}.") for name in names}


def cycle_in(imports):
    """One cycle, in words, if there is any."""
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return "\n  imports ".join(reversed(error.args[1]))
    return None


def test_every_layer_is_listed():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == MAY_IMPORT.keys()


def test_the_layers_are_one_way():
    assert cycle_in(MAY_IMPORT) is None


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    used = {name.split(".")[1] for name in imports_in(layer) if name.startswith("malady.")}
    assert used - {layer} <= MAY_IMPORT[layer]


def test_no_files_import_each_other():
    if cycle := cycle_in(imports_under(SOURCE)):
        pytest.fail(f"An import cycle:\n{cycle}", pytrace=False)


@pytest.mark.parametrize(
    "closing",
    [
        "import toy.first",
        "from toy import first",
        "def later():\n    from toy.first import thing",
        "if TYPE_CHECKING:\n    from toy.first import Thing",
    ],
)
def test_a_cycle_is_found_however_it_is_written(tmp_path, closing):
    files = {"first.py": "from toy.inner import thing", "inner/__init__.py": "import toy.last", "last.py": closing}
    (tmp_path / "toy" / "inner").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "toy" / name).write_text(text, encoding="utf-8")
    cycle = cycle_in(imports_under(tmp_path / "toy"))
    assert cycle.split("\n  imports ") == ["toy.first", "toy.inner", "toy.last", "toy.first"]


@pytest.mark.parametrize("layer", ["model", "rules"])
def test_the_core_has_no_io_wall_clock_or_global_dice(layer):
    impure = {"os", "sys", "io", "pathlib", "sqlite3", "time", "datetime", "random", "secrets"}
    assert not {name.split(".")[0] for name in imports_in(layer)} & impure


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT.keys() - {"chances"}))
def test_the_odds_have_few_front_doors(layer):
    used = {name.removeprefix("malady.chances.") for name in imports_in(layer) if name.startswith("malady.chances.")}
    assert used <= DOORS_TO_THE_ODDS


def test_status_loads_nothing_heavy(cli):
    cli("new")
    code = "import sys, malady.cli.app; malady.cli.app.invoke(['status']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "malady.store.history" in loaded
    assert not {"numpy", "starlette", "markdown_it", "malady.reading", "malady.web", "malady.cli.commands.odds"} & set(
        loaded
    )


def test_every_module_that_defines_a_command_is_loaded():
    defining = {path.stem for path in (SOURCE / "cli").rglob("*.py") if "\n@command(" in path.read_text("utf-8")}
    assert defining == set(_MODULES)


def test_the_packages_names_load_on_first_use():
    code = "from malady import *; import malady; assert odds is malady.odds and 'Campaign' in dir(malady); malady.nil"
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "AttributeError: module 'malady' has no attribute 'nil'" in failed.stderr

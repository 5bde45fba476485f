"""The examples in the manual and the docstrings run, and the stubs describe the real module."""

import doctest
import importlib.metadata
import inspect
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest
from support import ROOT

import niblick

MODULES = [niblick.battle, niblick.lightning, niblick.road]
PAGES = [ROOT / "README.md", ROOT / "bindings/python/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_manuals_examples_run(monkeypatch: pytest.MonkeyPatch, request: pytest.FixtureRequest) -> None:
    monkeypatch.chdir(ROOT)
    request.addfinalizer(niblick.catanatron.uninstall)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for page in PAGES:
        text = page.read_text(encoding="utf-8").replace("```", "\n")
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert runner.tries > 30
    assert runner.failures == 0


@pytest.mark.parametrize("module", MODULES)
def test_the_docstrings_examples_run(module: ModuleType) -> None:
    failed, tried = doctest.testmod(module)
    assert tried > 0
    assert failed == 0


def test_the_stubs_match_the_native_module(tmp_path: Path) -> None:
    command = [sys.executable, "-m", "mypy.stubtest", "niblick._engine"]
    stubtest = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert stubtest.returncode == 0, stubtest.stdout + stubtest.stderr


def test_editors_and_help_show_the_same_docstrings() -> None:
    stubs = " ".join((Path(niblick.__file__).parent / "_engine.pyi").read_text(encoding="utf-8").split())
    methods = [
        getattr(niblick.road.Game, name) for name in vars(niblick.road.Game) if not name.startswith("_")
    ]
    for native in niblick.road.lengths, niblick.road.Game, *methods:
        assert " ".join(inspect.getdoc(native).split()) in stubs


def test_the_package_needs_nothing_else() -> None:
    assert importlib.metadata.version("niblick") == niblick.__version__
    assert all("extra ==" in requirement for requirement in importlib.metadata.requires("niblick"))
    script = "import niblick, sys; sys.exit('catanatron' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

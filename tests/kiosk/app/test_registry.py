import re
from functools import partial
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest
import typer

from kiosk import __version__
from kiosk.app.registry import DESTINATIONS, FEATURES, SERVICES
from kiosk.cli.help_groups import UNGROUPED
from kiosk.cli.main import MODULES
from kiosk.core.session import Service
from kiosk.ui.base import BaseScreen
from tests.support.system import require


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.package)
def test_a_feature_declares_just_the_commands_that_it_has(feature):
    holder = typer.Typer()
    if find_spec(f"{feature.package}.cli"):
        holder.add_typer(import_module(f"{feature.package}.cli").commands)
    assert sorted(typer.main.get_group(holder).commands) == sorted(feature.commands)


def test_every_screen_and_service_that_is_named_is_there():
    assert all(issubclass(resolve_name(place.screen), BaseScreen) for place in DESTINATIONS)
    assert all(issubclass(resolve_name(name), Service) for name in SERVICES)


def test_the_version_needs_no_event_and_a_slip_gets_the_nearest_command(shell):
    assert shell.run("--version").stdout == f"Cardbooth {__version__}\n"
    assert "'score'" in shell.run("scor", exits=2).stderr


def test_no_modules_import_each_other_in_a_circle():
    require(find_spec("grimp"), "import-linter")
    build = partial(import_module("grimp").build_graph, "engine", "scanner", "kiosk", cache_dir=None)
    graph, at_run_time = build(), build(exclude_type_checking_imports=True)
    # TF2's types must name each other: a position holds cards, whose effects act on a position.
    graphs = {module: at_run_time if module.startswith("engine.games.tf2") else graph for module in graph.modules}
    imports = {module: each.find_modules_directly_imported_by(module) for module, each in graphs.items()}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # a circle raises, and is named


def test_the_help_lists_every_command_once_under_a_job_with_the_first_steps_first(shell):
    listed = shell.run("--help").stdout.partition("\nFirst steps:\n")[2]
    names = re.findall(r"^  (\S+)", listed, re.MULTILINE)
    assert names[:2] == ["demo", "init"] and sorted(names) == sorted(MODULES)
    assert UNGROUPED not in listed, "add the new command to kiosk/cli/help_groups.py"

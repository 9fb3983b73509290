"""What the README and docs/ show is run, and what the program offers is documented."""

import doctest
import inspect
import os
import re
import shlex
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import jumpgraph as jg
from jumpgraph.classroom.assignments.mistakes import MISTAKES
from jumpgraph.cli import main
from jumpgraph.support.choices import SEARCHES
from tests.helpers import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    f for f in ROOT.glob("examples/*.*") if f.suffix in (".txt", ".csv") and f.stem != "terrain"
]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def outcome_of(command):
    """Only a command that needs a shell gets a process, which takes a second to load."""
    if re.fullmatch("jumpgraph [^|>]*", command):
        result = CliRunner().invoke(main, shlex.split(command)[1:], catch_exceptions=False)
        return result.exit_code, result.stdout, result.stderr
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.slow
@pages_with("console")
def test_the_commands_run_and_print_what_is_shown(page, scratch):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        status, printed, errors = outcome_of(command)
        is_check = command.startswith("jumpgraph check") and " | " not in command
        shows_a_failure = is_check and not re.search("^Correct|is right on all", shown)
        assert status == bool(shows_a_failure), errors
        assert not shown or printed.split() == shown.split()


@pages_with("pycon")
def test_the_python_examples_hold(page, scratch):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_sample_boards_are_read_without_doubt(tmp_path):
    samples = blocks(ROOT / "docs/formats.md", "board")
    samples += [f.read_text("utf-8") for f in EXAMPLES]
    assert len(samples) > 10
    for sample in samples:
        (tmp_path / "sample").write_text(sample, encoding="utf-8")
        assert jg.read_boards(tmp_path / "sample")


def test_the_example_of_classes_has_a_player_of_each():
    a = jg.analyze(jg.read_board("examples/classes.txt"))
    assert list(map(a.class_of, a.board.starts)) == ["winning", "trapped", "cycling"]


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def commands(group, name):
    for word, command in group.commands.items():
        is_group = isinstance(command, click.Group)
        yield from (
            commands(command, f"{name} {word}") if is_group else [(f"{name} {word}", command)]
        )


def page_text(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


@pytest.mark.parametrize(("name", "command"), list(commands(main, "jumpgraph")))
def test_a_command_has_a_heading_with_exactly_its_options_and_choices(name, command):
    page = page_text("cli.md")
    (usage,) = re.findall(rf"(?m)^### `{name} (.*)`$", page)
    if "BOARD" in usage:
        shared = page.partition("## Giving a board")[2].partition("\n## ")[0]
        usage += " ".join(re.findall(r"(?m)^\| (`--.*?`) \|", shared))
    options = [option for option in command.params if isinstance(option, click.Option)]
    assert flags_in(usage) == {f for o in options for f in (o.opts[0], *o.secondary_opts)}
    for option in options:
        if isinstance(option.type, click.Choice):
            written = re.search(rf"{option.opts[0]} ([\w|\\]+)", usage)[1]
            assert re.findall(r"\w+", written) == list(option.type.choices)
        assert set(option.opts) <= flags_in(page)


def test_every_public_name_is_documented_and_has_an_example():
    page = page_text("python.md")
    assert set(re.findall(r"`jg\.(\w+)", page)) == set(jg.__all__)
    things = [getattr(jg, name) for name in jg.__all__]
    things += [getattr(jg.Analysis, name) for name in re.findall(r"`a\.(\w+)", page)]
    assert [thing for thing in things if ">>> " not in (thing.__doc__ or "")] == []


def test_signatures_are_given_with_their_defaults():
    written = re.findall(r"(?m)^\| `(jg|a)\.(\w+)\((.*?)\)`", page_text("python.md"))
    assert len(written) > 20
    for owner, name, parameters in written:
        signature = inspect.signature(getattr(jg if owner == "jg" else jg.Analysis, name))
        bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
        true = inspect.Signature([p for p in bare if p.name != "self"])
        assert f"({parameters})" == str(true).replace("'", '"'), name


def test_every_search_and_mistake_is_in_its_table():
    for page, names in {"teaching.md": SEARCHES, "course.md": [m.name for m in MISTAKES]}.items():
        assert set(names) <= set(re.findall(r"(?m)^\| `([\w-]+)`", page_text(page)))


def test_the_layout_is_shown_whole_and_in_the_order_that_is_checked():
    shown = re.findall(r"(?m)^  (\w+)(?:\.py|/) ", page_text("architecture.md"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    assert shown == [name for layer in reversed(layers) for name in layer.split(" | ")]


def test_a_type_name_has_one_meaning():
    texts = (file.read_text("utf-8") for file in ROOT.glob("jumpgraph/**/*.py"))
    names = Counter(re.findall(r"(?m)^(?:class )?([A-Z][a-z]\w+)(?: = |[(:])", "".join(texts)))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []


def test_the_changelog_begins_with_this_version():
    assert (
        re.search("(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1] == jg.__version__
    )

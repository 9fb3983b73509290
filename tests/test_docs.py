"""What the README and docs/ show is run, and what the program offers is documented."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import jumpgraph as jg
from jumpgraph.cli import main
from jumpgraph.course.mistakes import MISTAKES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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


@pages_with("console")
def test_the_commands_run_and_print_what_is_shown(page, scratch):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert not shown or done.stdout.split() == shown.split()


@pages_with("pycon")
def test_the_python_examples_hold(page, scratch):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_sample_boards_are_read_without_doubt():
    samples = blocks(ROOT / "docs/formats.md", "board")
    samples += [f.read_bytes() for f in ROOT.glob("examples/*.*") if f.suffix != ".py"]
    assert len([jg.parse_board(sample) for sample in samples]) > 10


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


def test_every_command_option_public_name_and_mistake_is_documented():
    cli, python, course = (
        (ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("cli", "python", "course")
    )
    for name, command in commands(main, "jumpgraph"):
        assert f"### `{name} " in cli
        options = [p for p in command.params if isinstance(p, click.Option)]
        assert [flag for p in options for flag in p.opts if flag not in cli] == []
    assert [name for name in jg.__all__ if f"`jg.{name}" not in python] == []
    assert [name for name in jg.__all__ if not getattr(jg, name).__doc__] == []
    assert [m.name for m in MISTAKES if m.name not in course] == []

import shutil

import pytest

from tests.helpers import run


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    run("course", "tests", folder, "--seed", 1)
    return folder


@pytest.fixture(scope="session")
def small(suite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small") / "cases"
    return shutil.copytree(suite, folder, ignore=shutil.ignore_patterns("*large*", "*deep*"))


@pytest.fixture
def single(tmp_path):
    """Two cases of one board, whose answer is A 1."""
    for name in ("1", "2"):
        (tmp_path / f"{name}.in").write_text("1 2\n1\n1 0\n0 0\n")
        (tmp_path / f"{name}.out").write_text("A\n1\n")
    return tmp_path


@pytest.fixture
def ten(single):
    for name in range(3, 11):
        for ending in ("in", "out"):
            shutil.copy(single / f"1.{ending}", single / f"{name}.{ending}")
    return single

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow

FOLDER = Path(__file__).parent.parent / "notebooks"


def printed(notebook):
    return "".join(
        out.get("text", "") for cell in notebook.cells for out in cell.get("outputs", [])
    )


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.ipynb")), ids=lambda file: file.stem)
def test_a_notebook_runs_and_its_exercises_accept_only_their_solutions(file):
    notebook = nbformat.read(file, as_version=4)
    assert file.stat().st_size < 500_000
    cells, exercises = [], 0
    for before, cell in zip([None, *notebook.cells], notebook.cells, strict=False):
        cells.append(cell)
        if "exercise" in cell.metadata.get("tags", ()):
            solution = re.search(r"(?s)```python\n(.*?)```", before.source)[1]
            checking = cell.source[cell.source.rindex("\ncheck(") :]
            cells.append(nbformat.v4.new_code_cell(solution + checking))
            exercises += 1
    assert printed(notebook).count("Not yet") == exercises > 1  # as it was saved

    notebook.cells = cells
    NotebookClient(notebook, resources={"metadata": {"path": FOLDER}}).execute()
    assert re.findall("Not yet|Correct", printed(notebook)) == ["Not yet", "Correct"] * exercises

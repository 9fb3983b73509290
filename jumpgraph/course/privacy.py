"""What a student reads must not tell where things are on the assistant's machine."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

_FOLDERS = r"(?:[/\\][\w.+@-]+)*[/\\]"
_PATH = re.compile(rf"(?<![\w.~])(?:[A-Z]:)?[/\\][\w.+@-]+{_FOLDERS}")


def without_folders(text: str, known: Iterable[Path] = ()) -> str:
    """Paths in this machine's folders are cut to their ends. Only a `known` one may have spaces.

    >>> without_folders(f"{folder}/a.py, /my class/ana/src/a.c, n /m/k", [Path("/my class/ana")])
    'a.py, src/a.c, n /m/k'
    """
    folders = {str(form) for folder in known for form in (folder.absolute(), folder.resolve())}
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(folder + os.sep, "")
    above = {str(parent) for folder in folders for parent in Path(folder).parents[:-2]}
    for folder in sorted(above, key=len, reverse=True):
        text = re.sub(re.escape(folder) + _FOLDERS, "", text)
    return _PATH.sub(lambda path: "" if os.path.isdir(path[0]) else path[0], text)  # noqa: PTH112

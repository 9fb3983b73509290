"""What a student reads must not tell where things are on the assistant's machine."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

_OTHER_FOLDERS = re.compile(r"(?<![\w.])(/[\w.+@-]+)+/|\b[A-Z]:(\\[\w.+@ -]+)+\\")


def without_folders(text: str, known: Iterable[Path] = ()) -> str:
    """Paths are cut to their ends. Only of a `known` folder can the name have spaces.

    >>> without_folders("/usr/lib/re.py, /my class/ana/src/a.c", [Path("/my class/ana")])
    're.py, src/a.c'
    """
    folders = {form for folder in known for form in (folder.absolute(), folder.resolve())}
    ends = {str(parent): parent.anchor for folder in folders for parent in folder.parents[:-1]}
    ends |= dict.fromkeys(map(str, folders), "")
    for folder in sorted(ends, key=len, reverse=True):
        text = text.replace(folder + os.sep, ends[folder])
    return _OTHER_FOLDERS.sub("", text)

"""The characters that draw a maze, in a file or in the terminal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MazeStyle:
    """With `border`, the outermost walls are `border_marks`."""

    wall: str = "#"
    open: str = " "
    start: str = "S"
    goal: str = "G"
    path: str = "."
    dead_end: str = "x"
    border: bool = False
    border_marks: str = "-|"  # at the top and bottom, and at the sides


LESSON = MazeStyle(wall="@", start="I", goal="D", border=True)

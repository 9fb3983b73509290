"""What the lessons share."""

from collections.abc import Callable


def check(holds: Callable[[], object], hint: str) -> None:
    """Call `holds`, and say whether the exercise is done. A fault in it stops nothing."""
    try:
        print("Correct." if holds() else f"Not yet. {hint}")
    except Exception as error:
        print(f"Not yet ({type(error).__name__}: {error}). {hint}")

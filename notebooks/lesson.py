"""What the exercises check themselves with."""


def check(holds, hint):
    """Call `holds`, and say whether the exercise is done. A fault in it does not stop the lesson."""
    try:
        print("Correct." if holds() else f"Not yet. {hint}")
    except Exception as error:
        print(f"Not yet ({type(error).__name__}: {error}). {hint}")

"""How a board or an analysis shows itself in a notebook."""

from importlib import import_module


class Previewed:
    """A notebook shows such an object as a picture.

    The plots are built on the objects that they show. So they are loaded here, by name and only
    when a notebook asks, and no import leads back from the core to a view.
    """

    def _repr_png_(self) -> bytes | None:
        picture: bytes | None = import_module("jumpgraph.views.plots.figures").preview(self)
        return picture

"""Graph analytics for jump boards and mazes.

>>> import jumpgraph as jg
>>> jg.analyze(jg.Board([[2, 1, 1, 1, 0]], starts=[(0, 0), (0, 1)])).outcome.winner
'A'
"""

import lazy_loader

__version__ = "0.2.0"

# The names are listed in __init__.pyi. Each is loaded on first use, so that a command pays only
# for the libraries that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

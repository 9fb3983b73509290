"""The old names of modules that have moved. A pickle names the module of each of its classes."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

NEW_NAMES = {
    "jumpgraph.errors": "jumpgraph.support.errors",
    "jumpgraph.components": "jumpgraph.analysis.components",
    "jumpgraph.paths": "jumpgraph.analysis.paths",
    "jumpgraph.race": "jumpgraph.analysis.race",
    "jumpgraph.repair": "jumpgraph.analysis.repair",
    "jumpgraph.rounds": "jumpgraph.analysis.rounds",
}


class MovedModules:
    """An entry for `sys.meta_path`, which answers an import of an old name with the new module."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in NEW_NAMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual empty module will do, as it is replaced at once."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(NEW_NAMES[module.__name__])

"""Modules that are slow to load, and that most runs never need. At the top of a file:

if TYPE_CHECKING:
    import networkx as nx
else:
    nx = LazyModule("networkx")
"""

from importlib import import_module


class LazyModule:
    """Imports the module when one of its names is first read.

    Unlike importlib's LazyLoader, this is safe with threads and leaves no stand-in in `sys.modules`.
    """

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):  # tools probe for these, which is no reason to load anything
            raise AttributeError(attribute)
        value = getattr(import_module(self.__name), attribute)
        setattr(self, attribute, value)
        return value

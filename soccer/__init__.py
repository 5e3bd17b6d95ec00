"""Robot soccer whose teams are short, readable rule sets, evolved by a genetic algorithm.

The names in `__init__.pyi` and those of its two modules are the whole public API. They load on first use, so that
importing the package costs nothing.
"""

import lazy_loader

from soccer.version import VERSION

__version__ = VERSION
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name != "pettingzoo"]  # it needs an extra, which `import *` must not

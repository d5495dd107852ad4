"""A fast, exhaustive peg solitaire solver whose answers can be checked.

`solve()` solves the central game, and `solve("latin cross")` or `solve(board="triangle5", vacant=1)` another one.
"""

# The `pegsolve` command starts by importing this file, and would take four times as long to start with all the
# names below. So they are imported when the first is used. Type checkers take this constant to be true.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from ._api import *
else:

    def __getattr__(name):
        if not name.startswith("_") or name in ("__all__", "__version__"):
            from . import _api

            globals().update({public: getattr(_api, public) for public in ["__all__", *_api.__all__]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")

"""The `pegsolve` command, which `python -m pegsolve` also runs."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # The command handles Ctrl-C itself. If the parent process ignores the signal, Python has left it ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["pegsolve", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""The keywords of a search that can be watched."""

from collections.abc import Callable, Mapping
from typing import Any

from ._keywords import Keys, Limits, limits
from ._results import Progress, progress_of


class Watched(Limits, total=False):
    """The limits of a search, and a function that is given its `Progress` ten times a second."""

    progress: Callable[[Progress], object] | None


class Search(Keys, Watched, total=False):
    """The keywords of a job that searches one problem."""


def run(options: Mapping[str, Any]) -> tuple[int | None, str | None, str | None, Callable[[str], object] | None]:
    """The limits and the callback among `options`, in the form that the native half takes."""
    progress = options.get("progress")
    if progress is None:
        return *limits(options), None
    if not callable(progress):
        raise TypeError("`progress` must be a function that takes a Progress")
    return *limits(options), lambda report: progress(progress_of(report))

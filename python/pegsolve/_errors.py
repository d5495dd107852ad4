"""The package's exceptions. Each keeps its data in attributes, which pickling preserves."""

import json
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Choice:
    """One reading of ambiguous input."""

    keywords: dict[str, Any]
    """The keyword arguments that pick this reading. They replace any of the same names."""
    meaning: str
    """What the input then means."""


class PegsolveError(Exception):
    """The base of all the exceptions that pegsolve defines."""


class InputError(PegsolveError, ValueError):
    """Input that cannot be used. The message names the cause and the place."""

    kind: Literal["invalid", "ambiguous", "unknown_name", "illegal_jump", "too_large", "io"] = "invalid"
    field: str | None = None
    """The argument that is at fault, if that is known."""
    line: int | None = None
    """The line of the text, from 1."""
    column: int | None = None
    """The character within that line, from 1."""
    row: int | None = None
    """The row of the diagram, from 1 at the top."""
    choices: tuple[Choice, ...] = ()
    """The readings of ambiguous input."""


class AmbiguousInputError(InputError):
    """Input that can be read in several ways. Each of its `choices` picks one."""


class IllegalJumpError(InputError):
    """A jump that breaks the rules."""


class LimitError(PegsolveError):
    """A limit ended a job whose result has no way to say "unknown"."""

    partial: Any = None
    """What was finished before the limit, if the job's description promises it."""


class InternalError(PegsolveError):
    """A bug in the solver. No verdict was given, and later calls are not affected. Please report it."""


# Tracebacks and pickles give each its public name.
for _kind in (PegsolveError, InputError, AmbiguousInputError, IllegalJumpError, LimitError, InternalError):
    _kind.__module__ = "pegsolve"


def input_error(described: str) -> InputError:
    """Makes the exception for an error that the native half has described in JSON."""
    keys = json.loads(described)
    kind = {"ambiguous": AmbiguousInputError, "illegal_jump": IllegalJumpError}.get(keys["kind"], InputError)
    error = kind(keys["message"])
    error.kind, error.field = keys["kind"], keys.get("field")
    error.choices = tuple(Choice(choice["keys"], choice["meaning"]) for choice in keys.get("choices", ()))
    vars(error).update(keys.get("place") or {})
    return error


def limit_error(reason: str, partial: object) -> LimitError:
    error = LimitError(reason)
    error.partial = partial
    return error

"""Runs the examples of the manual's page."""

import doctest
import re
from pathlib import Path

import pegsolve

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_each_example_prints_what_the_page_shows():
    # An empty line in place of each fence ends the output of the last example, and keeps the line numbers.
    text = re.sub(r"^```.*", "", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 30) == (0, True)


def test_the_page_names_each_function_and_exception():
    text = PAGE.read_text(encoding="utf-8")
    names = [name for name in pegsolve.__all__ if name[0].islower() or name.endswith("Error")]
    assert [name for name in names if not re.search(rf"`{name}\b", text)] == []

"""What the tests share: the installed command, and a scratch folder to work in."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


class Command:
    """The `pegsolve` script that was installed with the package."""

    path = Path(sysconfig.get_path("scripts"), "pegsolve")

    def run(self, *arguments):
        return subprocess.run([self.path, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)

    def lines(self, job, problem=None, **keywords):
        """The JSON results of `job`, with the options that have the names of these keywords."""
        options = [f"--{key.replace('_', '-')}" + ("" if it is True else f"={it}") for key, it in keywords.items()]
        done = self.run(job, *filter(None, [problem]), *options, "--json")
        assert done.returncode in (0, 1, 3), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def command():
    return Command()


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

#!/usr/bin/env python3
"""A game that asks one long-running pegsolve for its hints. It plays the central game by them.

examples/hint_client.py target/release/pegsolve
"""

import json
import subprocess
import sys
from typing import Any


class Hints:
    """A `pegsolve batch --hint` process: one line of JSON in, one line out."""

    def __init__(self, program: str = "pegsolve") -> None:
        command = [program, "batch", "--hint", "-", "--json", "--time-limit", "10"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def ask(self, **question: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(question), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise EOFError("pegsolve has ended")
        answer: dict[str, Any] = json.loads(line)
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def close(self) -> None:
        """Ends its input, and with that the process."""
        self.process.communicate()


def main() -> None:
    hints = Hints(*sys.argv[1:2])
    played: list[str] = []
    while True:
        answer = hints.ask(board="english", vacant="44", target="44", after=", ".join(played), first=True)
        if answer["verdict"] != "winning":
            sys.exit(f"no hint: the position is {answer['verdict']}")
        if not answer["jumps"]:
            break
        played.append("-".join(answer["jumps"][0]))
        print(f"{played[-1]}  ({answer['nodes']} positions searched)")
    hints.close()
    print(f"Won in {len(played)} jumps.")


if __name__ == "__main__":
    main()

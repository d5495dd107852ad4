#!/usr/bin/env python3
"""pegsolve beside CP-SAT on the positions where random games are lost, each on one thread.

    pip install -r benches/requirements.txt
    benches/turning.py target/release/pegsolve
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ortools.sat.python import cp_model

Hole = tuple[int, int]
Jump = tuple[Hole, Hole, Hole]

# Each board with its vacancy, and whether the last peg must stand there.
BOARDS = [("wiegleb", "55", True), ("8x8", "35", False), ("hexagon5", "22", False), ("9x9", "55", True)]
GAMES = 10
SECONDS = 3.0
AXES = {"square": [(1, 0), (0, 1)], "triangular": [(1, 0), (0, 1), (1, 1)]}


@dataclass(frozen=True)
class Problem:
    lattice: str
    holes: frozenset[Hole]
    pegs: frozenset[Hole]
    finish: Hole | None

    def jumps(self) -> list[Jump]:
        steps = [step for x, y in AXES[self.lattice] for step in [(x, y), (-x, -y)]]
        lines = [((x, y), (x + u, y + v), (x + 2 * u, y + 2 * v)) for x, y in sorted(self.holes) for u, v in steps]
        return [line for line in lines if self.holes.issuperset(line)]

    def legal(self) -> list[Jump]:
        return [jump for jump in self.jumps() if self.pegs.intersection(jump) == set(jump[:2])]

    def diagram(self, pegs: frozenset[Hole]) -> str:
        width, height = (1 + max(axis) for axis in zip(*self.holes, strict=True))
        signs = {hole: "o" if hole in pegs else "." for hole in self.holes}
        return "/".join("".join(signs.get((x, y), "_") for x in range(width)) for y in range(height))


def pegsolve(*arguments: str) -> dict[str, str]:
    run = subprocess.run([sys.argv[1], *arguments, "--json"], capture_output=True, check=False)
    result: dict[str, str] = json.loads(run.stdout)
    return result


def opening(board: str, vacancy: str, finishes_there: bool) -> Problem:
    shown = pegsolve("show", "--board", board, "--vacant", vacancy)
    signs = {(x, y): sign for y, row in enumerate(shown["start"].split("/")) for x, sign in enumerate(row)}
    holes, pegs = (frozenset(hole for hole in signs if signs[hole] in wanted) for wanted in ["o.", "o"])
    return Problem(shown["lattice"], holes, pegs, min(holes - pegs) if finishes_there else None)


def search(problem: Problem) -> tuple[str, float]:
    """pegsolve's verdict, and its time with start-up."""
    target = "any" if problem.finish is None else problem.diagram(frozenset([problem.finish]))
    stated = ["--start", problem.diagram(problem.pegs), "--target", target, "--lattice", problem.lattice]
    began = time.perf_counter()
    verdict = pegsolve("solve", *stated, "--threads", "1", "--time-limit", str(SECONDS))["verdict"]
    return verdict, time.perf_counter() - began


def count(problem: Problem) -> tuple[bool, float]:
    """Whether CP-SAT shows that no counts of the jumps fit, and its time without building the model."""
    model = cp_model.CpModel()
    times = {jump: model.new_int_var(0, len(problem.pegs), "") for jump in problem.jumps()}
    last = {hole: model.new_bool_var("") for hole in sorted(problem.holes)}
    model.add_exactly_one(last.values())
    if problem.finish is not None:
        model.add(last[problem.finish] == 1)
    model.add(sum(times[jump] for jump in problem.legal()) >= 1)
    for hole, is_last in last.items():
        taken = sum(made for jump, made in times.items() if hole in jump[:2])
        landed = sum(made for jump, made in times.items() if hole == jump[2])
        model.add(taken - landed + is_last == int(hole in problem.pegs))
    lines = [jump for jump in times if jump[0] < jump[2]]
    for region in sorted({part for line in lines for part in [line, line[:2], line[1:]]}):
        pegs = len(problem.pegs.intersection(region))
        leaving = [made for (a, b, to), made in times.items() if to not in region and {a, b} & set(region)]
        needed = min(pegs, 1) + (pegs == 3)
        model.add(sum(leaving) + needed * sum(last[hole] for hole in region) >= needed)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = SECONDS
    return solver.solve(model) == cp_model.INFEASIBLE, solver.wall_time


def turning(problem: Problem, seed: int) -> Iterator[tuple[Problem, str, float]]:
    """The positions of a random game that pegsolve does not solve, up to the second that it refutes."""
    choice, refuted = random.Random(seed).choice, 0
    while refuted < 2 and problem.legal():
        problem = replace(problem, pegs=problem.pegs.symmetric_difference(choice(problem.legal())))
        verdict, seconds = search(problem)
        refuted += verdict == "impossible"
        if verdict != "solved":
            yield problem, verdict, seconds


def main() -> None:
    for board in BOARDS:
        start = opening(*board)
        runs = [(*run[1:], *count(run[0])) for seed in range(GAMES) for run in turning(start, seed)]
        proved = sum(verdict == "impossible" for verdict, *_ in runs)
        shared = [(ours, theirs) for _, ours, refuted, theirs in runs if refuted]
        ours, theirs = (sum(pair[side] for pair in shared) for side in [0, 1])
        print(f"{board[0]}: of {len(runs)} positions pegsolve refutes {proved}, and CP-SAT {len(shared)}.", end=" ")
        print(f"On the latter: {ours:.2f} s against {theirs:.2f} s", flush=True)


if __name__ == "__main__":
    main()

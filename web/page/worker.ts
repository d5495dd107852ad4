// The solver's own thread. It takes one job at a time, and is cancelled by being ended.

import * as solver from "../generated/solver.js";
import { type Fault, faultOf } from "./fault.js";
import { readings } from "./readings.js";

const { certify, hint, newPuzzle, vacancies } = solver;
const solve = (problem: solver.Input, options: solver.SolveOptions & solver.Limits) =>
  solver.solve(problem, options, (progress) => postMessage({ progress } satisfies Reply));
const jobs = { certify, hint, newPuzzle, readings, solve, vacancies };

export type Jobs = typeof jobs;
export type Request = { module: WebAssembly.Module; job: keyof Jobs; args: unknown[] };
export type Reply = { result: unknown } | { error: Fault } | { progress: solver.Report };

function answer({ module, job, args }: Request): Reply {
  try {
    solver.initSync({ module });
    return { result: Reflect.apply(jobs[job], undefined, args) };
  } catch (error) {
    return { error: faultOf(error) };
  }
}

addEventListener("message", (event: MessageEvent<Request>) => postMessage(answer(event.data)));

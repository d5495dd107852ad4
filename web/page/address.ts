// A place as the part of an address after `#`. docs/web.md has the format.

import { checksum, type Problem, read, replay } from "../generated/solver.js";
import { Draft, TOOLS } from "./draft.js";
import { drawn, OBJECTIVES, type Place, VIEWS } from "./place.js";
import { messageOf, moveList } from "./words.js";

const VERSION = 1;
/** More characters than the widest board takes, with a whole game on it. */
const LONGEST = 100_000;
const LONGEST_NAME = 200;

const PROBLEM_KEYS: readonly (keyof Problem)[] = [
  "name",
  "board",
  "graph",
  "graph6",
  "edges",
  "lines",
  "points",
  "lattice",
  "start",
  "vacant",
  "pegs",
  "target",
  "finish_on",
  "reach",
  "clear",
  "survivor",
  "symbols",
  "after",
];
const PLACE_KEYS = ["redo", "objective", "line", "step", "draft", "tool", "view"];
const KEYS = new Set(["v", "check", ...PROBLEM_KEYS, ...PLACE_KEYS]);

type Pair = [key: string, value: string];

/** Half an address is often another problem, so each says what its other keys must come to. */
function check(pairs: Pair[]): string {
  const text = pairs.map((pair) => pair.join("=")).join("&");
  return checksum(text).toString(16).padStart(8, "0");
}

export function writeAddress(place: Place): string {
  const { game, redo, objective, line, step, draft, tool, view } = place;
  const values: Record<string, string | undefined> = {
    ...Object.fromEntries(PROBLEM_KEYS.map((key) => [key, game.problem[key]])),
    name: game.problem.name?.slice(0, LONGEST_NAME),
    redo: moveList(redo),
    objective: objective === "plain" ? "" : objective,
    line: line && moveList(line.jumps),
    step: step ? String(step) : "",
    draft: draft?.toString(),
    tool: tool === "peg" ? "" : tool,
    // It comes last since programs that find links in a text leave off a final `.` or `_`.
    view,
  };
  const pairs = Object.entries(values).filter((pair): pair is Pair => Boolean(pair[1]));
  const all = new URLSearchParams([["v", String(VERSION)], ["check", check(pairs)], ...pairs]);
  return `#${String(all).replace(/%2C|%2F|%3A/g, decodeURIComponent)}`;
}

/** Throws, with a sentence for the user, unless all of `hash` can be trusted. */
export function readAddress(hash: string): Place {
  const keys = new URLSearchParams(hash.slice(1, LONGEST));
  if (Number(keys.get("v")) > VERSION) {
    throw new Error(`This link was made by a later release; this one reads version ${VERSION}.`);
  }
  try {
    if (hash.length > LONGEST) throw new Error(`it is longer than ${LONGEST} characters`);
    checkWhole(keys);
    return placeOf(keys);
  } catch (error) {
    throw new Error(`This link is damaged: ${messageOf(error)}.`);
  }
}

function checkWhole(keys: URLSearchParams): void {
  if (keys.get("v") !== String(VERSION)) throw new Error(`it does not say \`v=${VERSION}\``);
  const stated = [...keys].filter(([key]) => key !== "v" && key !== "check");
  if (keys.has("check") && keys.get("check") !== check(stated)) {
    throw new Error("a part of it is missing or was changed");
  }
  for (const key of keys.keys()) {
    const quoted = `\`${encodeURIComponent(key).slice(0, 40)}\``;
    if (!KEYS.has(key)) throw new Error(`${quoted} is not one of its keys`);
    if (keys.getAll(key).length > 1) throw new Error(`it has ${quoted} twice`);
  }
  if (
    !["board", "graph", "graph6", "edges", "lines", "start", "vacant", "pegs"].some((key) =>
      keys.has(key),
    )
  ) {
    throw new Error("it holds no board");
  }
}

function placeOf(keys: URLSearchParams): Place {
  const game = read(Object.fromEntries(PROBLEM_KEYS.map((k) => [k, keys.get(k) ?? undefined])));
  const moves = (key: string, inStages = false) => {
    const text = keys.get(key);
    try {
      return text ? replay(game.problem, text, inStages) : undefined;
    } catch (error) {
      throw new Error(`${key}: ${messageOf(error)}`);
    }
  };
  const oneOf = <Word extends string>(key: string, words: readonly Word[]): Word => {
    const word = words.find((word) => word === (keys.get(key) ?? word));
    if (!word) throw new Error(`\`${key}\` must be one of ${words.join(", ")}`);
    return word;
  };
  const [view, objective] = [oneOf("view", VIEWS), oneOf("objective", OBJECTIVES)];
  const [line, step] = [moves("line", objective === "lesson"), Number(keys.get("step"))];
  if (!Number.isInteger(step) || step < 0 || step > (line?.jumps.length ?? 0)) {
    throw new Error("`step` does not lie on its line");
  }
  const [redo, tool] = [moves("redo")?.jumps ?? [], oneOf("tool", TOOLS)];
  const [place, draft] = [{ view, game, redo, objective, line, step, tool }, keys.get("draft")];
  if (draft === null) return place;
  if (view !== "setup") throw new Error("`draft` needs `view=setup`");
  return { ...place, ...drawn(place, Draft.read(draft, game)) };
}

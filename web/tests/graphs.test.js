// Boards with no lattice on the page.

import assert from "node:assert/strict";
import { visit } from "./browser.js";

const SQUARE = "#v=1&edges=a-b b-c c-d d-a&vacant=c";

visit("a graph or lines are typed in New game, and a fault in them is named", async (me) => {
  await me.open();
  for (const [text, kind, empties, pegs] of [
    ["IheA@GUAo", "Graph", "0", "1 2 3 4 5 6 7 8 9"],
    ["x-y-z y-z-w", "Lines", "w", "x y z"],
  ]) {
    await me.press("New game");
    await me.page.locator("#links-text").fill("0-1 1-1");
    await me.press("Graph");
    await me.sees("making", "is a loop");
    await me.page.locator("#links-text").fill(text);
    await me.press(kind);
    await me.sees("task", `From ${pegs.split(" ").length} pegs`);
    assert.deepEqual([await me.empties(), await me.pegs()], [empties, pegs]);
  }
});

visit(
  "the player picks between two jumps with the same ends, and the link keeps it",
  async (me) => {
    await me.open(SQUARE);
    await me.tap("a", "c");
    assert.equal(await me.page.locator("#board .spot.choice").count(), 2);
    await me.tap("d");
    await me.sees("played", "a→(d)→c");
    await me.open(await me.hash());
    assert.equal(await me.pegs(), "b c");
    await me.press("Undo");
    await me.drag("a", "c");
    await me.tap("b");
    assert.equal(await me.pegs(), "c d");
  },
);

visit("a tick does not hide a cross that comes from the same side", async (me) => {
  await me.open("#v=1&edges=a-b b-c b-d d-e&vacant=a");
  await me.sees("light", "By 1 of 2 jumps");
  const [tick, cross] = await Promise.all(
    ["winning", "losing"].map((verdict) =>
      me.page.locator(`#board .badge.${verdict} use`).boundingBox(),
    ),
  );
  assert(Math.hypot(tick.x - cross.x, tick.y - cross.y) > tick.width / 2);
});

visit("holes stand at their points", async (me) => {
  await me.open("#v=1&edges=a-b b-c&points=a 0 0, b 1 0, c 1 1");
  const [a, b, c] = await Promise.all([..."abc"].map((hole) => me.middle(hole)));
  const steps = [b.x - a.x, b.y - a.y, c.x - b.x, b.y - c.y];
  assert.deepEqual(
    steps.map((step) => Math.round(Math.abs(step) / steps[0])),
    [1, 0, 0, 1],
  );
  assert(steps[0] > 0 && steps[3] > 0);
});

visit("a star is set up and solved, and has no lesson", async (me) => {
  await me.open("#v=1&board=star&view=setup");
  await me.tap("1", "6");
  await me.open(await me.hash());
  assert.equal(await me.empties(), "6");
  await me.press("Solve");
  await me.sees("answer", "8 jumps");
  assert(await me.page.locator("#lesson").isDisabled());
  for (let jump = 0; jump < 8; jump++) await me.page.keyboard.press("ArrowRight");
  assert.equal((await me.pegs()).split(" ").length, 1);
});

visit("a lost game on a graph gets its reason", async (me) => {
  await me.open("#v=1&edges=0-1 0-2 0-3 0-4&vacant=1&view=solve");
  await me.sees("answer", "Impossible");
  await me.sees("solve", "3 pegs");
});

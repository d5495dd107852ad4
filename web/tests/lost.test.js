// What the page says of a lost game.

import assert from "node:assert/strict";
import { solve } from "../dist/pegsolve/pegsolve.js";
import { visit } from "./browser.js";

/** Each kind of reason, whether its holes are ringed, and a game that has it. */
const KINDS = [
  ["no-jump", false, "pegs=33,31,53"],
  ["too-few-pegs", false, "pegs=44,54,33&target=44,54,55"],
  ["colouring", false, "pegs=23,33,32,42,52,31&target=57"],
  ["colouring", false, "pegs=24,14,23,15,33,35,13,25,45,43&target=24,15,44"],
  ["cannot-clear", true, "pegs=13,23,14,25,24,34,44,15&target=23,25"],
  ["cannot-fill", true, "pegs=31,42,51,32,52&target=52,23,31"],
  ["cannot-end", true, "pegs=14,13,32,23,24,33,15,43,35"],
  ["stuck-peg", true, "pegs=25,15,13,35"],
  ["keeps-two", true, "pegs=55,54,56,46,53,45,75,64"],
  ["two-groups", true, "pegs=52,32,43,53,51,55"],
  ["survivor-cannot-end", true, "pegs=23,24,15,44,33,25&survivor=23&target=33"],
  ["takes-survivor", false, "pegs=32,34,42,31,43,33,23&survivor=32&target=52"],
];

const marked = async (me, selector) =>
  (await me.page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.id))).sort();

visit("each kind of reason is said and ringed, in Play and in Solve", async (me) => {
  await me.open();
  for (const [kind, isRinged, keys] of KINDS) {
    const { why } = solve(Object.fromEntries(new URLSearchParams(keys)), { why: true });
    assert.equal(why.kind, kind);
    for (const view of ["play", "solve"]) {
      await me.page.goto(`${me.server.url}#v=1&${keys}&view=${view}`);
      for (const text of why.text.split("\n")) await me.sees(view, text.replace(/\.$/, ""));
      await me.settled();
      const [first = [], second = []] = why.groups ?? (isRinged ? [why.holes] : []);
      assert.deepEqual(await marked(me, "#board .ringed"), first.toSorted(), keys);
      assert.deepEqual(await marked(me, "#board .dotted"), second.toSorted(), keys);
      for (const [index, stripes] of (why.stripes ?? []).entries()) {
        const picture = me.page
          .locator(`#${view}-counting .figures`)
          .nth(index)
          .locator("svg")
          .first();
        for (const [at, holes] of stripes.entries()) {
          const letters = picture.locator(".spot").filter({ hasText: "ABCDEF"[3 * index + at] });
          const lettered = await letters.evaluateAll((all) => all.map((it) => it.dataset.id));
          assert.deepEqual(lettered, holes, keys);
        }
      }
    }
    assert(await me.page.locator("#formal summary").isVisible());
    assert(await me.page.locator("#proof").isHidden());
  }
});

visit("in a lost game the hints go on, and lead to the fewest pegs", async (me) => {
  await me.open("#v=1&pegs=55,54,56,46,53,45,75,64");
  await me.sees("play-best", /The best try leaves \d pegs, the fewest possible/);
  const [, pegs] = (await me.text("play-best")).match(/leaves (\d)/);
  for (let left = 8; left > pegs; left--) {
    await me.sees("legal", "best try");
    assert.equal(await me.page.locator("#board .badge").count(), 1);
    await me.page.getByRole("button", { name: /best try$/ }).click();
  }
  await me.sees("light", `No jump is possible: ${pegs} pegs left`);
});

visit("with the aids off, a game that a jump has lost keeps its secret", async (me) => {
  await me.open("#v=1&pegs=46,35,45,55,44,43&target=44&after=44-42");
  await me.sees("play-best", "The best try");
  await me.page.getByLabel("Say whether the game can still be won").uncheck();
  await me.sees("legal", "best try");
  assert(await me.page.locator("#play-best").isHidden());
  await me.page.getByLabel("Mark winning and losing jumps").uncheck();
  assert.equal(
    await me.page.locator("#board :is(.ringed, .dotted, .badge), #legal small").count(),
    0,
  );
});

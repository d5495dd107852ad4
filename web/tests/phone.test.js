// The layout at 360 px.

import assert from "node:assert/strict";
import { PHONE, visit } from "./browser.js";

const onPhone = (name, act) => visit(name, act, PHONE);

async function assertInSight(me, id) {
  const { y, height } = await me.page.locator(`#${id}`).boundingBox();
  assert(y > -1 && y + height <= PHONE.viewport.height + 1, `#${id} is at ${y}, ${height} high`);
}

/** Taps each spot, and checks that it is still under the finger once the page has settled. */
async function tapInPlace(me, spots) {
  for (const spot of spots) {
    const pit = spot.locator(".pit");
    const before = await me.centre(pit);
    await me.page.touchscreen.tap(before.x, before.y);
    await me.settled();
    const after = await me.centre(pit);
    assert(Math.hypot(after.x - before.x, after.y - before.y) < 0.5, `${spot} has moved`);
  }
}

onPhone(
  "the board stays under a finger through headings, notices, a loss and a win",
  async (me) => {
    const name = "A name that is too long for one line of a phone";
    await me.open(`#v=1&name=${name}&pegs=46,35,45,55,44,43&finish_on=44,41,47,14,74`);
    const first = await me.page.locator("#board").boundingBox();
    await me.press("Copy a link to this game");
    await me.sees("notice", "link");
    await me.page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await me.page.locator("#board").boundingBox(), first);
    await me.page.evaluate(() => scrollTo(0, 100));
    await tapInPlace(me, ["45", "47"].map(me.hole));
    await me.sees("light", "cannot be won");
    await me.press("Undo");
    await tapInPlace(me, "45 25 43 45 55 35 25 45 46 44".split(" ").map(me.hole));
    await me.sees("light", "The game is won");
    await me.press("Set up");
    await tapInPlace(me, ["44", "43", "42"].map(me.hole));
    assert.deepEqual(await me.page.locator("#board").boundingBox(), first);
  },
);

for (const [lattice, sites] of [
  ["square", "4,4 5,4 8,4 0,4 4,0 4,8 8,4"],
  ["triangular", "6,4 10,4 2,4 0,0 12,8 0,0"],
]) {
  onPhone(`a shape on the ${lattice} lattice grows with no shift`, async (me) => {
    await me.open(`#v=1&start=oo.&lattice=${lattice}&view=setup`);
    await me.pick("Shape");
    await me.press("Remove all holes");
    await me.page.evaluate(() => scrollTo(0, 0));
    await tapInPlace(me, sites.split(" ").map(me.site));
    const holes = await me.page.locator("#board .peg").count();
    await me.press("Larger grid");
    assert.equal(await me.page.locator("#board .spot").count(), 11 * 11);
    assert.equal(await me.page.locator("#board .peg").count(), holes);
  });
}

onPhone("a button far below that changes the board brings it into sight", async (me) => {
  await me.open("#v=1&board=french&view=setup");
  for (const name of ["Play it", "Show how", "Play on from here", "Start with 13 empty"]) {
    await me.page.getByRole("button", { name }).waitFor();
    await me.settled();
    await me.page.evaluate(() => scrollTo(0, 450));
    await me.press(name);
    await assertInSight(me, "board");
  }
});

onPhone("no label of a board or of a proof is under 9 px", async (me) => {
  for (const [keys, figures] of [
    ["board=9x9", 0],
    ["board=english&view=setup&tool=hole", 0],
    ["board=11x11&view=setup", 0],
    ["board=triangle12&view=setup", 0],
    ["pegs=46,35,45,55,44,43&target=41&view=solve", 2],
    ["board=9x9&vacant=55&target=54&view=solve", 2],
  ]) {
    await me.open(`#v=1&${keys}`);
    if (figures) await me.openProof();
    if (figures)
      await me.page
        .locator("#figures figure")
        .nth(figures - 1)
        .waitFor();
    await me.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
    const sizes = await me.page
      .locator(".table, .panel:not([hidden])")
      .locator(".spot:not(.gap) text")
      .evaluateAll((labels) =>
        labels.map(
          (it) =>
            parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a * it.checkVisibility(),
        ),
      );
    assert(sizes.length && Math.min(...sizes) >= 9, `${keys}: ${Math.min(...sizes)}`);
  }
});

onPhone("a lesson steps by stages, with the stage's text in sight beside the board", async (me) => {
  await me.open("#v=1&board=english&target=44&objective=lesson&view=solve");
  await me.sees("stage", /^Stage 1 of \d+: /);
  const stages = await me.page.locator("#moves section").all();
  for (const [index, stage] of stages.entries()) {
    await me.sees("stage", `Stage ${index + 1} of ${stages.length}`);
    await me.sees("stage", await stage.locator("p").textContent());
    assert.equal(await stage.locator("button").first().getAttribute("aria-current"), "step");
    for (const id of ["board", "stage"]) await assertInSight(me, id);
    await me.press("One stage on");
  }
  assert.equal(await me.pegs(), "44");
  await me.press("One stage back");
  await me.page.keyboard.press("Shift+ArrowLeft");
  await me.sees("stage", `Stage ${stages.length - 1} of`);
});

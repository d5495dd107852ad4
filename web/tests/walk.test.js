// A seeded random walk over the page's controls.

import assert from "node:assert/strict";
import { PHONE, settled, visit } from "./browser.js";
import { seeded } from "./host.js";

/** WALK_STEPS and WALK_SEED ask for a longer walk, or for another. */
const STEPS = Number(process.env.WALK_STEPS ?? 25);
const SEED = Number(process.env.WALK_SEED ?? 28);

const TEXTS = ["triangle4", "latin cross", "xxo\nxox\nxxx", "oo.o", "o?o", "4x4"];

/** All that a reload must bring back, once no search can change it. */
async function shown(page) {
  await settled(page);
  return page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const seen = (selector) => all(selector).filter((it) => it.checkVisibility());
    const kept = ["peg", "empty", "gap", "target", "survivor"];
    const holds = (spot) => kept.filter((name) => spot.classList.contains(name));
    return {
      board: all("#board .spot").map((spot) => `${spot.dataset.id} ${holds(spot)}`),
      words: seen("h1, #task, #played, #progress, #moves, nav [aria-current]").map(
        (it) => it.textContent,
      ),
      controls: seen("#redo, #finish, #lattice, [type=radio]").map((it) =>
        String([it.ariaDisabled, it.value, it.checked]),
      ),
    };
  });
}

/** Makes one random step, and returns its description. */
async function step(me, below) {
  const { page } = me;
  const any = async (selector) => {
    const all = await page.locator(selector).filter({ visible: true }).all();
    return all[below(all.length || 1)];
  };
  const click = async (selector) => {
    const control = await any(`:is(${selector}):not(:disabled, [aria-disabled=true])`);
    const name = await control?.evaluate((it) => it.ariaLabel || it.value || it.textContent);
    await control?.click();
    return name;
  };
  const steps = [
    () => click("nav button:not([aria-current])"),
    () => click("nav button:not([aria-current])"),
    () => click("#board.live .spot"),
    () => click("#board.live .spot"),
    () => click("#legal button"),
    () => click("#legal button"),
    () => click("[type=radio]:not(:checked)"),
    () => click("[type=radio]:not(:checked)"),
    // The line that plays by itself would never stand still to be compared.
    () => click(".panel button:not(#run, #certificate *, #moves *, .chips *, [type=submit])"),
    () => click(".panel button:not(#run, #certificate *, #moves *, .chips *, [type=submit])"),
    () => click("#readings button, #moves button"),
    async () => {
      const select = await any("#finish, #lattice");
      const index = select && below(await select.locator("option").count());
      return select && `choose ${await select.selectOption({ index })}`;
    },
    async () => {
      if (!(await any("#paste"))) return undefined;
      const text = TEXTS[below(TEXTS.length)];
      await me.paste(text);
      return `paste ${text}`;
    },
    async () => {
      if (below(3)) return undefined;
      await me.press("New");
      return click(
        "#boards li:nth-child(7) button, #catalogue li:nth-child(2) button, #close-chooser",
      );
    },
  ];
  for (;;) {
    const name = await steps[below(steps.length)]();
    if (name === undefined) continue;
    if (name === "Another game") await me.press("Close");
    await page.locator("#chooser").waitFor({ state: "hidden" });
    return name;
  }
}

for (const [offset, start] of [
  "#v=1&board=triangle5&vacant=1&target=1",
  "#v=1&start=oo.o/oooo/.ooo&view=setup",
].entries()) {
  visit(
    `a random walk from ${start} loses no position, and a reload shows each one`,
    async (me) => {
      const [below, trail] = [seeded(7919 * (SEED + offset)), []];
      // The reloads are made in a second tab, so that the first keeps whatever state builds up.
      const mirror = await me.page.context().newPage();
      const entry = () => me.page.evaluate(() => navigation.currentEntry.index);
      await me.open(start);
      for (let count = 0; count < STEPS; count++) {
        const [before, index] = [await shown(me.page), await entry()];
        trail.push(await step(me, below));
        const [after, context] = [await shown(me.page), trail.join(" | ")];
        assert(await me.hasFocus(), context);
        await mirror.goto(me.server.url + (await me.hash()));
        await mirror.reload();
        assert.deepEqual(await shown(mirror), after, context);
        if ((await entry()) === index) {
          // Only a step along a line, or another tool, may take the place of a history entry.
          assert.deepEqual(after.words.slice(0, 3), before.words.slice(0, 3), context);
        } else {
          await me.page.goBack();
          assert.deepEqual(await shown(me.page), before, context);
          await me.page.goForward();
          assert.deepEqual(await shown(me.page), after, context);
        }
      }
    },
    { ...PHONE, reducedMotion: "reduce" },
  );
}

import assert from "node:assert/strict";
import { PHONE, visit } from "./browser.js";

const LOSES_AT_FOUR = ["24", "44", "54", "34", "46", "44", "34", "54"];

visit("the first screen is the central game, and all four openings win", async (me) => {
  await me.open();
  assert.equal(await me.empties(), "44");
  await me.sees("task", "From 32 pegs to one peg on 44");
  await me.sees("light", "The game can still be wonBy 4 of 4 jumps.");
  assert.equal(await me.page.locator("#board .badge.winning").count(), 4);
});

visit("a peg jumps by clicks, by a drag and by keys, and only legally", async (me) => {
  const { mouse, keyboard } = me.page;
  await me.open();
  await me.tap("47", "44");
  assert.equal(await me.empties(), "44");
  await me.tap("46", "44");
  assert.equal(await me.empties(), "45 46");

  for (const [to, empties] of [
    ["46", "45 46"],
    ["45", "46 55 65"],
  ]) {
    const [start, end] = [await me.middle("65"), await me.middle(to)];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 5 });
    await mouse.up();
    assert.equal(await me.empties(), empties);
  }

  await me.hole("47").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "ArrowDown", " "])
    await keyboard.press(key);
  await me.sees("played", "46→44, 65→45, 57→55");
  await keyboard.press("Control+z");
  await me.press("Undo");
  assert.equal(await me.empties(), "45 46");
  await me.press("Redo");
  await keyboard.press("Control+y");
  assert.equal(await me.empties(), "46 56 57 65");
});

visit(
  "on a phone a finger taps or drags, and nothing sticks out of the screen",
  async (me) => {
    await me.open();
    await me.hole("46").tap();
    await me.hole("44").tap();
    const [start, end] = [await me.middle("43"), await me.middle("45")];
    const finger = await me.page.context().newCDPSession(me.page);
    const touch = (type, ...touchPoints) =>
      finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    for (const part of [0.3, 0.6, 1]) {
      await touch("touchMove", { x: start.x, y: start.y + part * (end.y - start.y) });
    }
    await touch("touchEnd");
    await me.sees("played", "46→44, 43→45");
    for (const name of ["Play", "Set up", "Solve", "New"]) {
      await me.press(name);
      const boxes = me.page.locator("html, dialog");
      const widths = await boxes.evaluateAll((all) => all.map((box) => box.scrollWidth));
      assert(Math.max(...widths) <= 360, `${name}: ${widths}`);
    }
  },
  PHONE,
);

visit("a lost game names the jump that lost it, and goes back there", async (me) => {
  await me.open();
  await me.tap(...LOSES_AT_FOUR);
  await me.sees("light", /cannot be won.*Jump 4, 34→54, lost the game/);
  await me.press("Go back to before jump 4");
  await me.sees("played", /^24→44, 54→34, 46→44$/);
  await me.sees("legal", "34→54 loses");
  await me.sees("legal", "wins");
  await me.tap("34");
  await me.page.getByRole("button", { name: "54, empty, can be jumped to, loses" }).waitFor();
  const signs = (kind) => me.page.locator(`#board .badge.${kind} use`).first().getAttribute("href");
  const losing = await signs("losing");
  await me.page.keyboard.press("Escape");
  assert.notEqual(await signs("winning"), losing);
});

visit("both aids can be turned off, and stay off", async (me) => {
  await me.open();
  await me.sees("legal", "wins");
  await me.page.getByLabel("Mark winning and losing jumps").uncheck();
  await me.sees("light", "can still be won");
  assert.equal(await me.page.locator("#board .badge").count(), 0);
  await me.page.getByLabel("Say whether the game can still be won").uncheck();
  await me.tap(...LOSES_AT_FOUR);
  await me.page.reload();
  await me.sees("light", /^28 pegs left$/);
  assert.equal(await me.page.locator("#legal small, #board .badge").count(), 0);
});

visit("a puzzle of the catalogue is played to its end, which looks like a win", async (me) => {
  await me.open();
  await me.press("New game");
  await me.page.getByRole("button", { name: /^Latin cross/i }).click();
  await me.tap("45", "25", "43", "45", "55", "35", "25", "45", "46", "44");
  await me.sees("light", "The game is won");
  const marble = me.page.locator("#board .peg .marble");
  const fill = () => marble.first().evaluate((it) => getComputedStyle(it).fill);
  assert((await me.page.locator("#cheer").isVisible()) && (await fill()).includes("golden"));
  await me.press("Undo");
  assert((await me.page.locator("#cheer").isHidden()) && !(await fill()).includes("golden"));
});

visit("the French board says why its centre cannot be won, and which vacancies can", async (me) => {
  await me.open();
  for (const aid of await me.page.getByRole("checkbox").all()) await aid.uncheck();
  await me.press("New game");
  await me.page.getByRole("button", { name: /^French/ }).click();
  await me.sees("light", "cannot be won");
  assert.equal(await me.empties(), "44");
  await me.sees("play-counting", "one peg cannot stand on all three letters");
  await me.sees("play-vacancies", "No other vacancy wins");
  assert.equal(await me.page.locator("#play-vacancies button").count(), 16);
  await me.page.getByLabel("Say whether the game can still be won").check();
  await me.press("Start with 13 empty");
  await me.sees("light", "can still be won");
  assert.equal(await me.empties(), "13");
});

visit("each board that is offered can be won, and another says that it cannot", async (me) => {
  await me.open();
  await me.press("New game");
  const boards = await me.page.locator("#boards button").all();
  assert(boards.length >= 8);
  for (const [index, board] of boards.entries()) {
    if (index) await me.press("New game");
    await board.click();
    const good = /^(The game can still be won|It can be won with one of these holes empty)$/;
    await me.page.getByText(good).filter({ visible: true }).waitFor();
  }
  await me.open("#v=1&board=hexagon3");
  await me.sees("play-vacancies", "No other vacancy can be won either");
});

visit("a board is picked by its name", async (me) => {
  await me.open();
  await me.press("New game");
  await me.page.locator("#board-name").fill("triangel");
  await me.press("Start");
  await me.sees("making", "did you mean `triangle`?");
  await me.page.locator("#board-name").fill("triangle6");
  await me.press("Start");
  await me.sees("title", "Triangle6 board of 21 holes");
});

visit("a new puzzle can be won", async (me) => {
  await me.open();
  await me.press("New game");
  await me.press("Hard");
  await me.sees("title", "Hard puzzle");
  await me.sees("light", "can still be won");
});

/** The peg on 15 wins by way of 6. Its one jump to 13 loses. */
const TWO_WAYS = "#v=1&board=triangle5&pegs=9,10,14,15";

visit("a double jump is dragged or tapped", async (me) => {
  await me.open(TWO_WAYS);
  for (const [play, played] of [
    [() => me.drag("15", "6", "13"), "15→6, 6→13"],
    [() => me.tap("15", "6", "13"), "15→6, 6→13"],
    [() => me.tap("15", "6", "6", "13"), "15→6, 6→13"],
    [() => me.drag("15", "13"), "15→13"],
    [() => me.drag("15", "6", "13", "15"), "15→6, 6→13, 13→15"],
    // A peg that is carried back takes its jump back.
    [() => me.drag("15", "6", "15", "13"), "15→13"],
  ]) {
    await play();
    assert.equal(await me.text("played"), played);
    await me.press("Restart");
  }
  await me.open("#v=1&pegs=43,44,35");
  for (const play of [() => me.drag("43", "25"), () => me.tap("43", "25")]) {
    await play();
    assert.equal(await me.text("played"), "43→45, 45→25");
    await me.press("Restart");
  }
});

visit("Escape ends a drag, and a stroke", async (me) => {
  for (const keys of [TWO_WAYS, `${TWO_WAYS}&view=setup`]) {
    await me.open(keys);
    await me.carry("15", "6");
    assert.notEqual(await me.pegs(), "10 14 15 9");
    await me.page.keyboard.press("Escape");
    assert.equal(await me.page.locator("#board .overlay .piece, #board .lifted").count(), 0);
    await me.page.mouse.up();
    assert.deepEqual([await me.pegs(), await me.hash()], ["10 14 15 9", keys]);
  }
});

visit("a double click is one action, but on Undo it is two", async (me) => {
  await me.open();
  await me.page.locator("#legal button").first().dblclick();
  await me.sees("task", "after 1 jump ");
  await me.page.locator("#legal button").first().click();
  await me.page.locator("#undo").dblclick();
  await me.sees("played", "None yet");
});

visit("the focus is never dropped", async (me) => {
  await me.open("#v=1&pegs=44,45,15&view=setup");
  for (const name of [
    ...["Play it", /^44→46/, "Undo", "Redo", "Restart", "Formal proof", "Show how", "To the end"],
    ...["Play on from here", /^Copy a link/, "Dismiss the message", "New game", /^Triangle5/],
    ...["Set up", /^1, /, "Solve it"],
  ]) {
    await me.page.getByRole("button", { name, exact: true }).focus();
    await me.page.keyboard.press("Enter");
    await me.settled();
    assert(await me.hasFocus(), String(name));
  }
  await me.press("Play");
  await me.hole("5").focus();
  await me.page.goBack();
  assert(await me.hasFocus());
});

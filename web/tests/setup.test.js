import assert from "node:assert/strict";
import { PHONE, visit } from "./browser.js";
import { refusal } from "./native.js";

visit("a position is tapped in, given a target and solved", async (me) => {
  await me.open();
  await me.press("Set up");
  await me.press("Empty all");
  await me.sees("draft", "The start has no pegs");
  await me.press("Solve");
  await me.sees("notice", "Finish setting up first");
  await me.tap("43", "44", "31", "35", "31");
  await me.pick("Target");
  await me.tap("25");
  await me.page.reload();
  await me.sees("task", "From 3 pegs to one peg on 25");
  assert.equal(await me.pegs(), "35 43 44");
  await me.press("Solve it");
  await me.sees("answer", "Solved in 1 move (2 jumps)");
  await me.sees("moves", "43→45→25");
});

visit("a shape is drawn on the triangular lattice", async (me) => {
  await me.open();
  await me.press("Set up");
  await me.pick("Shape");
  await me.press("Remove all holes");
  await me.sees("draft", "The board has no holes");
  await me.page.locator("#lattice").selectOption("triangular");
  for (const id of ["2,2", "3,3", "4,4"]) await me.site(id).click();
  await me.pick("Pegs");
  await me.tap("3");
  await me.pick("Target");
  await me.page.locator("#finish").selectOption("any");
  await me.press("Play it");
  await me.tap("1", "3");
  await me.sees("light", "The game is won");
});

visit("a mouse paints several holes in one stroke, which Back takes away", async (me) => {
  await me.open();
  await me.press("Set up");
  await me.drag("15", "45");
  assert.equal(await me.empties(), "15 25 35 44 45");
  await me.page.goBack();
  await me.sees("task", "From 32 pegs");
});

visit("the other goals are set up", async (me) => {
  await me.open("#v=1&start=oo.o.&view=setup");
  await me.pick("Target");
  await me.page.locator("#finish").selectOption("finish-on");
  await me.tap("21", "51");
  await me.pick("Last peg");
  await me.tap("41");
  await me.sees("task", "one peg on any of 21, 51, the one from 41");
  await me.press("Solve it");
  await me.sees("moves", "11→3141→21");

  await me.open("#v=1&start=oo.o.&view=setup&tool=target");
  await me.page.locator("#finish").selectOption("clear");
  await me.tap("11", "21");
  await me.press("Play it");
  await me.page.reload();
  await me.page.getByRole("button", { name: "21, peg, must be emptied" }).waitFor();
  await me.tap("11", "31");
  await me.sees("light", "The game is won");
});

visit("a pasted text becomes the position, and moves alone are played on it", async (me) => {
  await me.open();
  await me.press("Set up");
  await me.paste("  x\r\n x x\r\nx . x\r\n");
  await me.sees("pasted", "Read: 5 pegs on the triangle3 board");
  await me.paste("the lamp");
  await me.sees("title", "Lamp");
  await me.paste("normal");
  await me.sees("task", "From 32 pegs");
  await me.page.locator("[name=after]").fill("d2-d4, f3-d3");
  await me.paste("");
  await me.sees("task", "From 30 pegs after 2 jumps");
  assert.equal(await me.page.locator("[name=after]").inputValue(), "");
});

visit("a bad paste gets the message of the command line, and the position is kept", async (me) => {
  await me.open();
  await me.tap("46", "44");
  await me.press("Set up");
  const before = await me.hash();
  for (const text of ["ooo\n?!&\no.o", 'board = "englsh"', '{"vacant": "99"}']) {
    await me.paste(text);
    assert.match(refusal(text), /^(?!error).{20}/);
    await me.sees("pasted", refusal(text));
    assert.equal(await me.page.locator("#paste-text").inputValue(), text);
    assert.deepEqual([await me.empties(), await me.hash()], ["45 46", before]);
  }
  await me.page.getByText("How to read it").click();
  await me.page.locator("[name=lattice]").selectOption("triangular");
  await me.paste("o\noo\no.o");
  await me.sees("pasted", "triangle3");
});

visit("an ambiguous paste shows each reading as a small board to tap", async (me) => {
  const cards = me.page.locator("#readings button");
  const pegs = () =>
    cards.evaluateAll((all) => all.map((it) => it.querySelectorAll(".peg").length));
  await me.open("#v=1&board=english&view=setup");
  await me.paste("xxo\nxox\nxxo");
  await me.sees("pasted", "Which of these did you mean?");
  assert.doesNotMatch(await me.text("paste"), /--|cannot be read/);
  assert.deepEqual((await pegs()).sort(), [3, 6]);
  await cards.filter({ hasText: "x is a peg" }).click();
  assert.equal(await me.empties(), "22 31 33");

  await me.paste("oo.\no?o\nooo");
  await me.sees("pasted", 'Line 2, column 2: "?" is not a known sign');

  // Both the signs and the lattice are open.
  await me.paste("x\nxo\nxox");
  await cards.nth(3).waitFor();
  await cards.filter({ hasText: /o is a peg.*triangle|triangle.*o is a peg/ }).click();
  await me.sees("pasted", "2 pegs on the triangle3 board");

  await me.paste("normal");
  await me.sees("task", "From 32 pegs");
  await me.page.locator("[name=after]").fill("5-17, 12-10, 3-11, 18-6");
  await me.press("Read it");
  await cards.first().click();
  await me.sees("task", "after 4 jumps");
});

visit("moves that are added after an edit leave the edit", async (me) => {
  await me.open("#v=1&board=english&view=setup");
  await me.paste("oo.o.\nooooo");
  await me.sees("pasted", "Read: 8 pegs");
  await me.tap("51");
  await me.page.locator("[name=after]").fill("12-32");
  await me.page.getByRole("button", { name: "Read it" }).dblclick();
  await me.sees("task", "From 6 pegs after 1 jump");
  // A phone may report a double tap as two single ones.
  await me.press("Read it");
  await me.sees("pasted", "Read: 6 pegs");
  assert.equal(await me.empties(), "12 22 51 52");
});

visit("pasted moves may repeat those that were played", async (me) => {
  await me.open("#v=1&vacant=44&after=46-44,65-45&view=setup");
  for (const [moves, id, text] of [
    ["46-44, 65-45, 57-55", "task", "after 3 jumps"],
    ["57-55, 54-56", "task", "after 4 jumps"],
    ["46-44, 65-45, 57-55, 54-56, 52-54, 52-54", "pasted", "jump 6, 52-54, is illegal"],
    ["52-54", "task", "after 5 jumps"],
  ]) {
    await me.page.locator("[name=after]").fill(moves);
    await me.press("Read it");
    await me.sees(id, text);
  }
});

visit("a change of the goal alone keeps the jumps, and those that can be redone", async (me) => {
  await me.open("#v=1&vacant=44&target=44&after=46-44,65-45&redo=57-55,54-56&view=setup");
  await me.pick("Target");
  await me.tap("41");
  await me.sees("task", "after 2 jumps to one peg on 41");
  // On the way to another ring there is none, and so no problem.
  await me.tap("41");
  await me.page.reload();
  await me.tap("47");
  await me.sees("task", "after 2 jumps to one peg on 47");
  await me.page.getByText("How to read it").click();
  await me.page.locator("[name=target]").fill("any");
  await me.press("Read it");
  await me.sees("task", "after 2 jumps to one peg anywhere");
  await me.pick("Last peg");
  await me.tap("45");
  await me.sees("task", /after 2 jumps.*the one from 65/);
  await me.press("Play it");
  await me.press("Redo");
  await me.sees("played", /^46→44, 65→45, 57→55$/);
  await me.press("Set up");
  await me.pick("Last peg");
  await me.tap("55");
  await me.press("Play it");
  assert(await me.page.locator("#redo").isDisabled());
});

visit("the Last peg tool adds no pegs", async (me) => {
  await me.open("#v=1&start=oo..o&view=setup");
  await me.pick("Last peg");
  await me.tap("31");
  await me.sees("notice", "that hole is empty");
  await me.drag("41", "21");
  assert.equal(await me.pegs(), "11 21 51");
});

visit(
  "a drawing is kept at every stage, by Back, by a reload and by its link",
  async (me) => {
    const drawing = () =>
      me.page
        .locator("#board .spot")
        .evaluateAll((all) => all.map((it) => `${it.dataset.id} ${it.classList}`));
    await me.open();
    await me.press("Set up");
    await me.pick("Shape");
    const star = "6,2 5,3 6,3 7,3 8,3 6,4 7,4 8,4 6,5 7,5 8,5 9,5 8,6".split(" ");
    const stages = [];
    for (const edit of [
      () => me.press("Remove all holes"),
      () => me.page.locator("#lattice").selectOption("triangular"),
      ...star.map((id) => () => me.site(id).click()),
    ]) {
      stages.push(await drawing());
      await edit();
      const now = await drawing();
      if (stages.length % 6 > 3) continue;
      await me.page.reload();
      await me.page.locator("#main").waitFor();
      assert.deepEqual(await drawing(), now);
    }
    await me.sees("title", "13 holes");
    for (const stage of stages.toReversed()) {
      await me.page.goBack();
      assert.deepEqual(await drawing(), stage);
    }
    await me.page.goForward();
    await me.press("Copy a link to this game");
    await me.sees("notice", "copied");
    await me.open(new URL(await me.page.evaluate(() => navigator.clipboard.readText())).hash);
    assert.deepEqual(await drawing(), stages[1]);
    await me.sees("task", "The board has no holes");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("a paste past the limit is refused", async (me) => {
  await me.open("#v=1&board=english&view=setup");
  await me.page.locator("#paste-text").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "o".repeat(5 << 20));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await me.sees("pasted", "larger than the limit of 4 MiB");
});

visit(
  "what came of a paste is in sight on a phone, with the options that it was read by",
  async (me) => {
    const isInSight = async () => {
      const { y, height } = await me.page.locator("#pasted").boundingBox();
      return y >= 0 && y + height <= PHONE.viewport.height + 1;
    };
    await me.open("#v=1&board=english&view=setup");
    await me.paste('board = "englsh"');
    await me.sees("pasted", "cannot be read");
    assert(await isInSight());
    await me.page.getByText("How to read it").click();
    await me.page.locator("[name=target]").fill("45");
    await me.page.getByText("How to read it").click();
    await me.paste("latin cross");
    await me.sees("pasted", "With target 45.");
    assert(await isInSight());
    await me.tap("41");
    assert(await me.page.locator("#pasted").isHidden());
  },
  PHONE,
);

visit("a board that was drawn opens again, however odd its diagram", async (me) => {
  await me.open("#v=1&lattice=square&start=oo._/..../....&view=setup");
  await me.tap("23");
  await me.page.reload();
  await me.sees("task", "From 1 peg");
  assert(await me.page.locator("#notice").isHidden());
});

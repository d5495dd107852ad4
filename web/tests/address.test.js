import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { until } from "./host.js";

visit("a reload, a shared link and the back button keep the game", async (me) => {
  await me.open();
  await me.tap("46", "44", "65", "45", "57", "55");
  await me.press("Undo");
  await me.page.reload();
  await me.sees("played", /^46→44, 65→45$/);
  await me.page.goBack();
  await me.sees("played", "57→55");
  await me.page.goForward();
  await me.sees("played", /^46→44, 65→45$/);
  await me.open(await me.hash());
  await me.press("Redo");
  assert.equal(await me.empties(), "46 56 57 65");
});

visit("a reload keeps the step of a lesson", async (me) => {
  await me.open("#v=1&board=english&target=44&objective=lesson&view=solve");
  for (let step = 0; step < 5; step++) await me.press("One jump on");
  const before = [await me.pegs(), await me.page.locator("#moves").textContent()];
  await me.page.reload();
  await me.sees("progress", "Jump 6 of 31");
  assert.deepEqual([await me.pegs(), await me.page.locator("#moves").textContent()], before);
});

visit("a line in a link is shown, but is not called a solution or the best", async (me) => {
  await me.open(
    "#v=1&board=english&target=44&objective=shortest&line=46-44,65-45&step=1&view=solve",
  );
  await me.sees("answer", /18 moves.*The line shown is another: it has 2 moves.*leaves 30 pegs/);
  await me.sees("next-jump", "65→45");
  await me.press("Show the line found");
  await me.sees("progress", "Jump 1 of 31");
});

// Links are kept for years. This one must open in every release.
const VERSION_1 =
  "#v=1&check=db3dbf94&name=Row+%26+more:+%C3%A9/%C3%BC&lattice=triangular&start=oo.o..oo&finish_on=1,7&survivor=1&symbols=o._&after=8-6&redo=1-3&objective=shortest&line=1-3,3-5,5-7&step=1&view=solve";

visit("a link of version 1 opens whole", async (me) => {
  await me.open(VERSION_1);
  await me.sees("title", "Row & more: é/ü");
  await me.sees("task", "From 4 pegs after 1 jump to one peg on any of 1, 7, the one from 1");
  await me.sees("progress", "Jump 2 of 3");
  await me.sees("answer", "Solved in 1 move");
  assert.equal(await me.hash(), VERSION_1);
  await me.press("Play");
  await me.press("Redo");
  await me.sees("task", "after 2 jumps");
});

visit(
  "a link that is cut short or changed anywhere is never taken for another game",
  async (me) => {
    const cut = Array.from(VERSION_1.slice(2), (_, index) => VERSION_1.slice(0, index + 2));
    const changed = Array.from(
      VERSION_1.slice(1),
      (sign, at) =>
        VERSION_1.slice(0, at + 1) + (sign === "o" ? "." : "o") + VERSION_1.slice(at + 2),
    );
    const isTaken = (hash) => {
      history.replaceState(null, "", hash);
      dispatchEvent(new PopStateEvent("popstate"));
      const isDamaged = document.getElementById("notice").textContent.includes("link is damaged");
      return location.hash !== hash || !isDamaged;
    };
    const [hashes, taken] = [[...cut, ...changed], []];
    while (hashes.length) {
      // Each load may change its address 200 times.
      await me.open();
      const some = JSON.stringify(hashes.splice(0, 150));
      taken.push(...(await me.page.evaluate(`${some}.filter(${isTaken})`)));
    }
    assert.deepEqual(taken, []);
    assert.equal(await me.empties(), "44");
  },
);

visit("a damaged link says what is wrong with it", async (me) => {
  for (const [hash, cause] of [
    ["#v=2&board=english", "made by a later release"],
    ["#board=english", "does not say `v=1`"],
    ["#v=1&view=play", "it holds no board"],
    ["#v=1&board=english&goal=44", "`goal` is not one of its keys"],
    ["#v=1&vacant=44&vacant=45", "it has `vacant` twice"],
    ["#v=1&vacant=44&after=46-44,46-44", "after: jump 2, 46-44, is illegal"],
    ["#v=1&vacant=44&redo=47-45", "redo: jump 1, 47-45, is illegal"],
    ["#v=1&vacant=44&line=46-44&step=2", "`step` does not lie on its line"],
    ["#v=1&vacant=44&view=edit", "`view` must be one of play, setup, solve"],
    ["#v=1&vacant=44&draft=square,any,2x2,4o&view=setup", "`draft` is not a drawing"],
    ["#v=1&vacant=44&draft=square,any,2x2,o", "`draft` needs `view=setup`"],
    [`#v=1&start=${"o".repeat(100_000)}`, "longer than 100000 characters"],
  ]) {
    await me.open(hash);
    await me.sees("notice", cause);
    assert.equal(await me.hash(), hash);
  }
});

visit("text from a link or a paste stays text", async (me) => {
  const markup = "<img src=x id=smuggled>";
  await me.open(`#v=1&vacant=44&name=${encodeURIComponent(markup)}`);
  await me.sees("title", markup);
  await me.open(`#v=1&view=setup&board=${encodeURIComponent(markup)}`);
  await me.sees("notice", markup);
  await me.press("Set up");
  await me.paste(`title = "${markup}"\nstart = "oo."`);
  await me.sees("title", markup);
  await me.paste(`board = "${markup}"\nvacant = 11`);
  await me.sees("pasted", markup);
  assert.equal(await me.page.locator("#smuggled").count(), 0);
});

visit("Back closes the dialog, which leaves no trace in the history", async (me) => {
  const dialog = me.page.locator("#chooser");
  await me.open();
  await me.tap("46", "44");
  const ways = [
    () => me.page.goBack(),
    () => me.press("Close"),
    () => me.page.keyboard.press("Escape"),
  ];
  for (const close of ways) {
    await me.press("New game");
    await close();
    await dialog.waitFor({ state: "hidden" });
    await me.sees("played", "46→44");
  }
  await me.press("New game");
  await me.page.getByRole("button", { name: /^Triangle5/ }).click();
  await me.sees("title", "Triangle5");
  await me.page.goBack();
  await me.sees("played", "46→44");
  await me.page.goBack();
  await me.sees("played", "None yet");
  assert(await dialog.isHidden());
});

visit(
  "past the browser's limit on history changes, a copied link is right and the address catches up",
  async (me) => {
    await me.open("#v=1&board=triangle5&vacant=1&after=4-1,6-4");
    const address = await me.page.evaluate(() => {
      const click = (id) => document.getElementById(id).click();
      for (let count = 0; count < 300; count++) history.replaceState(null, "", location.href);
      click("undo");
      click("share");
      return location.hash;
    });
    assert.match(address, /6-4$/);
    await me.sees("notice", "The link is copied");
    const link = await me.page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, /&after=4-1&redo=6-4&/);
    await until(() => me.page.url() === link);
    await me.page.goBack();
    await me.sees("played", "4→1, 6→4");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

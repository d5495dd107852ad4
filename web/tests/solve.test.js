import assert from "node:assert/strict";
import { solutions } from "../dist/pegsolve/pegsolve.js";
import { PHONE, visit } from "./browser.js";
import { until } from "./host.js";
import { pegsolve } from "./native.js";

/** No search proves the fewest moves here in minutes. */
const ENDLESS = "#v=1&board=9x9&vacant=55&target=55&objective=shortest&view=solve";

visit(
  "a solution is stepped through both ways, plays by itself and can be taken over",
  async (me) => {
    await me.open();
    await me.press("Solve");
    await me.sees("answer", /Solved in \d+ moves \(31 jumps\)/);
    await me.sees("next-jump", /^\d\d→44$/);
    const flying = me.page.evaluate(() => {
      document.getElementById("forward").click();
      return document.getElementById("board").getAnimations({ subtree: true }).length;
    });
    assert((await flying) > 0);
    await me.sees("progress", "Jump 2 of 31");
    await me.press("One jump back");
    assert.equal(await me.empties(), "44");
    await me.press("To the end");
    assert.equal(await me.pegs(), "44");
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await me.page.keyboard.press(key);
    await me.sees("progress", "Jump 29 of 31");
    await me.press("Play the line");
    await me.sees("progress", "The end of the line");
    await me.press("One jump back");
    await me.press("Play on from here");
    await me.press("Redo");
    await me.sees("light", "The game is won");
  },
);

visit("the central game takes 18 moves, and has a lesson in purges", async (me) => {
  await me.open("#v=1&board=english&target=44&view=solve");
  await me.pick("Fewest moves");
  await me.sees("answer", /Solved in 18 moves.*no solution has fewer moves/);
  assert.equal(await me.page.locator("#moves button").count(), 18);
  await me.pick("Lesson");
  await me.sees("moves", /Stage 1: \S+purge.*Catalyst/);
  assert((await me.page.locator("#board .block").count()) >= 2);
});

for (const [kind, keys, why, fewest] of [
  ["class", "board=french&vacant=44", /different classes/, "2 pegs"],
  ["pagoda", "pegs=46,35,45,55,44,43&target=41", /sum of the weights/, "1 peg"],
  [
    "search",
    "vacant=44&target=44&after=24-44,54-34,46-44,34-54",
    /complete search|counts/,
    "2 pegs",
  ],
]) {
  visit(`a proof by ${kind} is shown, with a certificate that the checker accepts`, async (me) => {
    await me.open(`#v=1&${keys}&view=solve`);
    await me.sees("answer", /^Impossible/);
    assert(await me.page.locator("#proof").isHidden());
    await me.openProof();
    await me.sees("proof", why);
    await me.sees("proof", "The proof was checked independently.");
    if (kind !== "search") assert((await me.page.locator("#figures figure").count()) > 0);
    // The best try gets a quarter of a second, so on a busy machine it may not be proved the best.
    const proved = `The best try leaves ${fewest.replace("1", "one")}`;
    await me.sees("solve-best", new RegExp(`${proved}|fewer may be possible`));
    const download = me.page.waitForEvent("download");
    await me.press("Download the certificate");
    const options = [...new URLSearchParams(keys)].map(([key, value]) => `--${key}=${value}`);
    const checked = pegsolve(["verify", ...options, "--proof", await (await download).path()]);
    assert.equal(checked.status, 0, checked.stdout + checked.stderr);
    await me.press("Show how");
    await me.sees("answer", `The fewest that can be left is ${fewest}`);
    await me.press("To the end");
    await me.sees("next-jump", `${fewest} left`);
  });
}

visit("the page finds the most pegs that a game can leave", async (me) => {
  await me.open("#v=1&board=triangle5&vacant=5&view=solve");
  await me.pick("Most pegs");
  await me.sees("answer", "The most that can be left is 10 pegs");
  await me.page.reload();
  await me.press("To the end");
  await me.sees("next-jump", "10 pegs left");
});

const movesShown = (me) => me.page.locator("#moves button").count();

visit(
  "a search shows its best line and its bound as it goes, and keeps them on Cancel",
  async (me) => {
    await me.open(ENDLESS);
    await me.sees(
      "answer",
      /^Thinking.*solution so far has \d+ moves, and none has fewer than \d+/,
    );
    const first = await movesShown(me);
    assert(first > 0);
    await me.press("Cancel");
    const [, best] = (await me.text("answer")).match(/cancelled.*has (\d+) moves.*fewer than \d+/);
    assert(Number(best) === (await movesShown(me)) && best <= first);
    await me.press("To the end");
    assert.equal(await me.pegs(), "55");
  },
);

visit("a line gives way to a better one, but not under someone who is on it", async (me) => {
  const keys = { board: "triangle5", vacant: "1", target: "1" };
  const longer = solutions(keys).find(({ moves }) => moves > 11);
  const line = longer.jumps.map((jump) => jump.join("-"));
  const link = `#${new URLSearchParams({ v: 1, ...keys, line, objective: "shortest", view: "solve" })}`;
  await me.open(`${link}&step=2`);
  await me.sees("answer", /^Solved in 10 moves.*The line shown is another/);
  assert.equal(await movesShown(me), longer.moves);
  await me.open(link);
  await me.sees("answer", /^Solved in 10 moves/);
  assert.equal(await movesShown(me), 10);
});

/** With this, each search of the page runs out of time at once, as one for a hard position does in the end. */
function leaveNoTime() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    for (const it of request.args) if (it.seconds) it.seconds = 0;
    postMessage.call(this, request);
  };
}

visit(
  "a line that no search can find again stays, through other tabs and in its link",
  async (me) => {
    await me.open("#v=1&board=english&target=44&objective=shortest&view=solve");
    await me.sees("answer", "Solved in 18 moves");
    const moves = await me.text("moves");
    await me.page.addInitScript(leaveNoTime);
    await me.open(await me.hash());
    for (const away of [
      () => {},
      () => me.press("Play").then(() => me.press("Solve")),
      () => me.pick("Most pegs").then(() => me.pick("Fewest moves")),
      () =>
        me
          .press("Play")
          .then(() => me.tap("46", "44"))
          .then(() => me.press("Undo"))
          .then(() => me.press("Solve"))
          .then(() => me.pick("Fewest moves")),
    ]) {
      await away();
      await me.sees("answer", /^Unknown whether this line is the best.*so far has 18 moves/);
      assert.equal(await me.text("moves"), moves);
    }
    await me.pick("Lesson");
    await me.sees("answer", /^Solved in \d+ stages, 18 moves/);
  },
);

visit("a hard position stays solved after a reload half-way through its solution", async (me) => {
  await me.open("#v=1&board=wiegleb&view=solve");
  await me.page.locator("#moves button").nth(10).click();
  await me.page.addInitScript(leaveNoTime);
  await me.page.reload();
  await me.sees("answer", /^Solved in \d+ moves \(43 jumps\)$/);
  await me.press("Play on from here");
  await me.settled();
  await me.sees("light", "The game can still be won");
  await me.press("Solve");
  await me.sees("answer", /^Solved in/);
});

visit("after the fewest pegs, another game is solved for the goal that is stated", async (me) => {
  for (const [change, answer] of [
    [() => me.press("Set up").then(() => me.tap("15")), /^Solved in 1 move/],
    [() => me.press("Play").then(() => me.tap("44", "46")), /^Impossible/],
    [
      () =>
        me.press("New game").then(() => me.page.getByRole("button", { name: /^Latin/ }).click()),
      /^Solved in/,
    ],
  ]) {
    await me.open("#v=1&pegs=44,45,15&target=43&view=solve");
    await me.press("Show how");
    await me.sees("task", "to as few pegs as possible");
    await change();
    await me.press("Solve");
    await me.sees("answer", answer);
    await me.sees("task", "to one peg on 4");
  }
});

visit("all vacancies that win are listed, or some are called undecided", async (me) => {
  await me.open("#v=1&board=wiegleb&vacant=15&target=15&view=solve");
  const listed = () => me.page.locator("#solve-vacancies [aria-label]").allTextContents();
  await me.sees("answer", "Impossible");
  await me.settled();
  while ((await me.text("solve-vacancies")).includes("Undecided")) {
    await me.press("Think longer");
    await me.settled();
  }
  await me.sees("solve-vacancies", "No other vacancy wins");
  assert.deepEqual(await listed(), ["48", "45", "75", "42"]);
});

visit("vacancies that a limit leaves open are named", async (me) => {
  // The first look decides nothing, as on a slow device.
  await me.page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      const data = { result: { winning: ["45"], undecided: ["44", "48"] } };
      if (request.job === "vacancies") return this.onmessage({ data });
      if (request.args[0].vacant === "48" && request.args[1].seconds === 1)
        request.args[1] = { seconds: 0 };
      postMessage.call(this, request);
    };
  });
  await me.open("#v=1&board=wiegleb&vacant=15&target=15&view=solve");
  await me.sees("solve-vacancies", /Undecided: 48\.45Think longer$/);
  await me.press("Think longer");
  await me.sees("solve-vacancies", /No other vacancy wins.*4845$/);
});

visit("a search leaves the page free, and cancelling ends its thread", async (me) => {
  await me.open(ENDLESS);
  await me.sees("answer", "Thinking");
  await until(() => me.page.workers().length === 1);
  await me.press("New game");
  await me.press("Close");
  await me.press("Cancel");
  await me.sees("answer", /^Unknown.*The search was cancelled/);
  await until(() => me.page.workers().length === 0);
  await me.pick("Plain");
  await me.sees("answer", "Solved in");
});

visit("a limit is called unknown, with the best line and a way to think longer", async (me) => {
  await me.open(ENDLESS);
  await me.sees(
    "answer",
    /^Unknown.*(time|memory) limit.*best solution so far.*none has fewer than \d+/,
  );
  await me.press("One jump on");
  await me.press("Think longer");
  await me.sees("answer", "For up to 40 s");
  await me.press("Cancel");
  await me.sees("progress", "Jump 2 of 79");
});

visit("a game with a survivor is offered no line that takes it", async (me) => {
  await me.open("#v=1&pegs=44,45&target=41&survivor=45&objective=fewest-pegs&view=solve");
  await me.sees("answer", "Impossible");
  await me.press("Show how");
  await me.sees("moves", /^45→43$/);
  assert(await me.page.getByRole("radio", { name: "Fewest pegs" }).isDisabled());
});

visit("the formal proof is of the game itself, after a line was stepped through", async (me) => {
  await me.open("#v=1&pegs=44,45,15&objective=fewest-pegs&view=solve");
  for (const name of ["To the end", "Play", "Formal proof"]) await me.press(name);
  await me.sees("answer", "Impossible");
  assert.equal(await me.pegs(), "15 44 45");
  await me.sees("proof", "checked independently");
});

visit(
  "the keys step after a click on an objective, and a move brings the board into sight",
  async (me) => {
    await me.open("#v=1&vacant=44&view=solve");
    await me.pick("Lesson");
    await me.sees("answer", "stages");
    await me.page.keyboard.press("ArrowRight");
    await me.sees("progress", "Jump 2 of 31");
    await me.page.locator("#moves button").last().click();
    assert((await me.page.locator("#board").boundingBox()).y > -1);
  },
  PHONE,
);

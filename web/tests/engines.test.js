// Playing and solving in Firefox and in WebKitGTK, each as Debian has it. A browser that is not
// installed is skipped, unless ALL_BROWSERS is set.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import WebSocket from "ws";
import { host, onPath, until } from "./host.js";
import { ROOT } from "./native.js";

const FIREFOX = onPath("firefox-esr", "firefox");
const WEBKIT = onPath("xvfb-run") && onPath("WebKitWebDriver");

// Each driver can `open` an address, `run` a function there, `trace` points with the mouse held down, and `quit`.

function stroke(points) {
  const [first, ...rest] = points.map((point) => ({ type: "pointerMove", ...point }));
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  return { type: "pointer", id: "mouse", actions: [first, down, ...rest, up] };
}

/** Playwright drives only browsers of its own, so this speaks WebDriver BiDi. */
async function driveFirefox(context) {
  const profile = mkdtempSync(join(tmpdir(), "pegsolve-firefox-"));
  const options = ["--headless", "--profile", profile, "--remote-debugging-port=0", "about:blank"];
  const browser = spawn(FIREFOX, options, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(browser, "exit");
  context.after(async () => {
    browser.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 9 });
  });
  let log = "";
  browser.stderr.on("data", (text) => (log += text));
  const [address] = await until(() => log.match(/ws:\S+(?=\n)/));
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  // Each call waits for its answer, and no events are asked for, so the next message is that answer.
  const call = async (method, params) => {
    socket.send(JSON.stringify({ id: 0, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0]);
    assert(result && !result.exceptionDetails, message ?? result?.exceptionDetails?.text);
    return result;
  };
  await call("session.new", { capabilities: {} });
  const tab = await call("browsingContext.create", { type: "tab" });
  return {
    open: (url) => call("browsingContext.navigate", { ...tab, url, wait: "complete" }),
    async run(act, argument) {
      const expression = `JSON.stringify((${act})(${JSON.stringify(argument)}) ?? null)`;
      const { result } = await call("script.evaluate", {
        expression,
        target: tab,
        awaitPromise: false,
      });
      return JSON.parse(result.value);
    },
    trace: (points) => call("input.performActions", { ...tab, actions: [stroke(points)] }),
    quit: () => socket.terminate(),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** This speaks classic WebDriver, to a browser on a display of its own. */
async function driveWebKit(context) {
  const port = await freePort();
  const command = ["--auto-servernum", WEBKIT, "--host=127.0.0.1", `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  context.after(() => process.kill(-driver.pid));
  const call = async (method, path, body) => {
    const request = { method, body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    assert(!value?.error, JSON.stringify(value));
    return value;
  };
  await until(() => call("GET", "status").catch(() => false));
  const { sessionId } = await call("POST", "session", { capabilities: {} });
  const post = (path, body) => call("POST", `session/${sessionId}/${path}`, body);
  return {
    open: (url) => post("url", { url }),
    run: (act, argument) =>
      post("execute/sync", { script: `return (${act})(...arguments)`, args: [argument ?? null] }),
    trace: (points) => post("actions", { actions: [stroke(points)] }),
    quit: () => call("DELETE", `session/${sessionId}`),
  };
}

async function playAndSolve({ open, run, trace }, url) {
  const middle = (selector) => {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const click = async (selector) => trace([await run(middle, selector)]);
  const hole = (label) => `#board [data-id="${label}"] .pit`;
  const text = (id) => run((id) => document.getElementById(id)?.textContent ?? "", id);
  const sees = (id, pattern) =>
    until(async () => pattern.test(await text(id))).catch(async () =>
      assert.match(await text(id), pattern),
    );

  await open(url);
  await sees("light", /can still be wonBy 4 of 4 jumps/);
  for (const label of [24, 44, 54, 34, 46, 44, 34, 54]) await click(hole(label));
  await sees("light", /cannot be won.*Jump 4, 34→54, lost the game/);
  await click("#undo");
  await click("#tab-solve");
  await sees("answer", /^Solved in \d+ moves \(28 jumps\)/);
  await click("#last");
  await sees("next-jump", /^1 peg left/);

  await open(`${url}#v=1&board=triangle5&pegs=10,9,15&target=13`);
  await sees("light", /can still be won/);
  const points = [];
  for (const label of [15, 6, 13]) points.push(await run(middle, hole(label)));
  await trace(points);
  await sees("light", /The game is won/);
  await click("#choose");
  await run(() => history.back());
  await until(() => run(() => !document.getElementById("chooser").open));
  await open("about:blank");

  await open(`${url}#v=1&board=english&target=44&objective=shortest&view=solve`);
  await sees("answer", /solution so far has|Solved in 18 moves/);
  await open(`${url}#v=1&board=triangle5&vacant=1&target=1&objective=shortest&view=solve`);
  await sees("answer", /^Solved in 10 moves.*no solution has fewer/);

  // These searches are long enough for the browser to optimise the vector code.
  const lines = readFileSync(join(ROOT, "benches/race/midgame.jsonl"), "utf8").trim().split("\n");
  const problems = lines.map((line) => JSON.parse(line));
  await run((problems) => {
    import(new URL("pegsolve/pegsolve.js", location.href)).then(({ solve }) => {
      window.verdicts = problems.map((problem) => solve(problem).verdict);
    });
  }, problems);
  assert.deepEqual(
    await until(() => run(() => window.verdicts)),
    problems.map(({ verdict }) => verdict),
  );
}

for (const [name, program, drive] of [
  ["Firefox", FIREFOX, driveFirefox],
  ["WebKitGTK", WEBKIT, driveWebKit],
]) {
  const skip = !program && !process.env.ALL_BROWSERS && "it is not installed";
  test(`a game is played and solved in ${name}`, { skip, timeout: 300_000 }, async (context) => {
    assert(program, `${name} is not installed`);
    const server = await host();
    context.after(server.stop);
    const browser = await drive(context);
    await playAndSolve(browser, server.url).finally(browser.quit);
  });
}

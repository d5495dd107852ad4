// Headless Chromium on the built page. CHROMIUM names the browser if it is not on the PATH.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { host, onPath } from "./host.js";

const executablePath =
  process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
assert(executablePath, "install Chromium, or name it in CHROMIUM");
// Playwright would lift the limit on changes to the history, which a visitor's browser has.
const ignoreDefaultArgs = ["--disable-ipc-flooding-protection"];
const browser = await chromium.launch({ executablePath, ignoreDefaultArgs });
after(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Waits until no search is under way. The light may give its verdict early, and then offers Stop. */
export function settled(page) {
  return page.waitForFunction(() => {
    const seen = (selector) =>
      [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const canStop = seen("#light button").some((it) => it.textContent === "Stop");
    return seen("#main").length && !seen('[data-tone="thinking"]').length && !canStop;
  });
}

/** A visitor, with the things that one does on the page. */
function visitor(page, server, expectErrors) {
  const hole = (label) => page.locator(`#board [aria-label^="${label},"]`);
  const names = (holds) =>
    page
      .locator(`#board .spot.${holds} text`)
      .allTextContents()
      .then((labels) => labels.sort().join(" "));
  return {
    page,
    server,
    expectErrors,
    hole,
    /** A place of the grid in Set up, by its column and row. */
    site: (id) => page.locator(`#board [data-id="${id}"]`),
    text: (id) => page.locator(`#${id}`).textContent(),
    settled: () => settled(page),
    hasFocus: () =>
      page.evaluate(
        () => document.activeElement !== document.body && document.activeElement.checkVisibility(),
      ),
    openProof: () => page.locator("#formal summary").click(),
    pegs: () => names("peg"),
    empties: () => names("empty"),
    hash: () => page.evaluate(() => location.hash),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    pick: (name) => page.getByRole("radio", { name, exact: true }).check(),
    /** Waits until the element with that id shows `text`. */
    sees: (id, text) =>
      page
        .locator(`#${id}`)
        .filter({ hasText: text })
        .waitFor()
        .catch(async () => {
          assert.fail(`#${id} lacks ${text}: ${await page.locator(`#${id}`).textContent()}`);
        }),
    async open(hash = "") {
      await page.goto("about:blank");
      await page.goto(server.url + hash);
      await page.locator("#main").waitFor();
    },
    async tap(...labels) {
      for (const label of labels) await hole(label).click();
    },
    async centre(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    },
    middle(label) {
      return this.centre(hole(label));
    },
    /** Presses the mouse on the first hole, and moves it over the others. */
    async carry(...labels) {
      for (const [index, label] of labels.entries()) {
        const { x, y } = await this.middle(label);
        await page.mouse.move(x, y, { steps: 3 });
        if (!index) await page.mouse.down();
      }
    },
    async drag(...labels) {
      await this.carry(...labels);
      await page.mouse.up();
    },
    async paste(text) {
      await page.locator("#paste-text").fill(text);
      await this.press("Read it");
    },
  };
}

/** A test in a fresh browser. It fails too on any error in the page, or any request to another host. */
export function visit(name, act, options = {}) {
  test(name, async () => {
    const [server, context] = [await host(), await browser.newContext(options)];
    const [faults, expected] = [[], []];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => {
      // The browser asks again for the tab's icon at each new address, even with the host gone.
      const isIcon = /icon\.svg$/.test(line.location().url) && line.text().includes("REFUSED");
      if (line.type() === "error" && !isIcon) faults.push(`${line.text()} ${line.location().url}`);
    });
    context.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(server.url).origin)
      ) {
        faults.push(`a request to ${request.url()}`);
      }
    });
    try {
      await act(visitor(await context.newPage(), server, (pattern) => expected.push(pattern)));
    } finally {
      await context.close();
      server.stop();
      assert.deepEqual(
        faults.filter((fault) => !expected.some((it) => it.test(fault))),
        [],
      );
    }
  });
}

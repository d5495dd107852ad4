import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { built, until } from "./host.js";

const kept = (page) =>
  page.evaluate(async () => [
    (await navigator.serviceWorker.getRegistrations()).length,
    (await caches.keys()).length,
  ]);

async function install(me) {
  await me.open();
  await me.page.evaluate(async () => {
    const { active } = await navigator.serviceWorker.ready;
    if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
  });
}

visit("once loaded it needs no host, even to start a new search", async (me) => {
  await me.page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await me.open();
  await me.page.waitForLoadState("networkidle");
  me.server.stop();
  await me.press("Solve");
  await me.sees("answer", "Solved in");
});

visit("with a host that fails, or with none, it reloads too", async (me) => {
  await install(me);
  await me.tap("46", "44");
  me.expectErrors(/50[23]|REFUSED/);
  me.server.content = () => 503;
  await me.page.reload();
  await me.sees("played", "46→44");
  me.server.stop();
  await me.page.reload();
  await me.sees("played", "46→44");
  await me.sees("light", "can still be won");
});

visit("a first visit fetches each file once", async (me) => {
  await install(me);
  const { asked } = me.server;
  assert(asked.includes("solver.wasm") && asked.includes("offline.js"));
  // The browser itself asks for the tab's icon, as often as it likes.
  const files = asked.filter((file) => file !== "icon.svg").sort();
  assert.deepEqual(files, [...new Set(files)]);
});

for (const [what, content, text] of [
  ["another app", (file) => file === "index.html" && "<p>Another app", "Another app"],
  ["an app that answers every address", () => "<p>Another app", "Another app"],
  ["nothing", () => undefined, "Status 404"],
]) {
  visit(`it gives up its address when the host has ${what} there`, async (me) => {
    await install(me);
    me.expectErrors(/404|MIME/);
    me.server.content = content;
    // On a busy machine the first reload may be answered before the host is.
    await until(async () => {
      await me.page.reload();
      return (await me.page.locator("body").textContent()) === text;
    });
    await until(async () => String(await kept(me.page)) === "0,0");
  });
}

visit("a new build takes the place of the one that was kept", async (me) => {
  await install(me);
  const changes = {
    "index.html": (text) => text.replace("sends nothing", "is newer"),
    "offline.js": (text) => text.replaceAll(/sha256-./g, "sha256-0"),
  };
  me.expectErrors(/integrity|digest/);
  me.server.content = (file) => changes[file]?.(String(built(file))) ?? built(file);
  await until(async () => {
    await me.page.reload();
    await me.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    return (await me.page.locator("footer").textContent()).includes("is newer");
  });
  await until(async () => String(await kept(me.page)) === "1,1");
  me.expectErrors(/REFUSED/);
  me.server.stop();
  await me.page.reload();
  await me.sees("footer", "is newer");
});

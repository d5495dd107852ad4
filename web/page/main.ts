// Starts the page.

import { App } from "./app.js";
import { part, wire } from "./dom.js";
import { ignoreSecondClicks, keepFocus } from "./manners.js";
import { notify } from "./status.js";
import { loadSolver } from "./thinker.js";
import { messageOf } from "./words.js";

async function main(): Promise<void> {
  wire("dismiss", () => notify());
  addEventListener("error", (event) => notify(`Something went wrong: ${event.message}`));
  try {
    await loadSolver();
  } catch (error) {
    part("loading").textContent = `The solver could not be loaded: ${messageOf(error)}`;
    return;
  }
  ignoreSecondClicks();
  keepFocus();
  new App();
  part("loading").hidden = true;
  for (const id of ["controls", "main", "footer"]) part(id).hidden = false;
  // Without it the page works offline too, but only until it is reloaded.
  await navigator.serviceWorker?.register("offline.js").catch(() => {});
}

void main();

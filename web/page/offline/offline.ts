// The service worker: it keeps the files of one build, so that the page opens with no network.
//
// The worker of a new build never calls `skipWaiting`, since Chromium can leave a reload hanging if it comes
// while one worker replaces another. The worker that is in charge serves the new build's files instead.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in: each file with the hash of its content, and a hash of them all. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

/** The text by which this script knows itself, in any build. */
const SIGNATURE = "the service worker of pegsolve";
/** How long a visit waits for the host to say whether it still has the page. */
const PATIENCE_MS = 2000;

// Other pages of the same host have caches too.
const family = `pegsolve ${self.registration.scope} `;
const cacheName = family + VERSION;

/** Takes the copy that the page has just fetched, if the browser has it and it is of this build. */
async function download(file: string, integrity: string): Promise<Response> {
  const visited = file === "index.html" ? "./" : file;
  const response = await fetch(visited, { cache: "force-cache", integrity }).catch(() =>
    fetch(file, { cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return response;
}

async function keep(): Promise<void> {
  const cache = await caches.open(cacheName);
  const files = Object.entries(FILES);
  await Promise.all(files.map(async ([file, hash]) => cache.put(file, await download(file, hash))));
  await dropCaches(cacheName);
}

/** The names of this page's caches, oldest first. The oldest is whole, and a later one is still being filled. */
async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(family));
}

async function dropCaches(except?: string): Promise<void> {
  for (const name of await ownCaches()) {
    if (name !== except) await caches.delete(name);
  }
}

/** Gives up the address if the host now serves something else. A host that is down changes nothing. */
async function letGoIfGone(): Promise<void> {
  const response = await fetch(location.href, { cache: "no-cache", redirect: "manual" });
  if (response.status >= 500 || (await response.text()).includes(SIGNATURE)) return;
  await dropCaches();
  await self.registration.unregister();
}

async function answer(event: FetchEvent): Promise<Response> {
  const { request } = event;
  if (request.mode === "navigate") {
    const check = letGoIfGone().catch(() => {});
    event.waitUntil(check);
    await Promise.race([check, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const [oldest = cacheName] = await ownCaches();
  const kept = await caches.match(url, { cacheName: oldest, ignoreSearch: true });
  // Some hosts send `index.html` on to `./`, and a page may not be opened from such a response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event)));

export {};

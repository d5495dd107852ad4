// The built page, served as a plain host would: from a folder, knowing nothing of WebAssembly.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../dist");
const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export function built(file) {
  return existsSync(join(DIST, file)) ? readFileSync(join(DIST, file)) : undefined;
}

/** `asked` lists the files that were requested. A test may replace `content`, which can also return a status. */
export async function host() {
  const site = { asked: [], content: built };
  const server = createServer(({ url }, response) => {
    const file = url.startsWith(FOLDER) && (url.slice(FOLDER.length) || "index.html");
    site.asked.push(file);
    const body = (file && site.content(file)) || 404;
    if (typeof body === "number") return response.writeHead(body).end(`Status ${body}`);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}

/** The path of the first of these programs that is installed. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Waits until `holds` returns something true, and returns that. It fails after a minute. */
export async function until(holds, what = holds) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const result = await holds();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`never came true: ${what}`);
}

/** Numbers below a bound, the same on every run. */
export function seeded(state) {
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

// Builds the page into dist/, and the module for other programs into dist/pegsolve/.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { withFlags } from "./flags.js";
import { TARGET } from "./tools.js";

/** @type {(command: string, ...args: string[]) => void} */
const run = (command, ...args) => void execFileSync(command, args, { stdio: "inherit" });

/** @type {import("esbuild").BuildOptions} */
const bundle = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox121", "safari17.2"],
  outdir: "dist",
  // Only the bindings' own loader asks where it is, and the page does not use that.
  define: { "import.meta.url": "location.href" },
};

process.chdir(join(import.meta.dirname, ".."));

/** @type {(folder: string, ...features: string[]) => void} Writes a solver and its bindings. */
function compile(folder, ...features) {
  const options = ["--locked", "--release", `--target=${TARGET}`, "--target-dir=target"];
  const env = withFlags(process.env);
  execFileSync("cargo", ["build", ...options, `--features=${features}`], { stdio: "inherit", env });
  const built = `target/${TARGET}/release/pegsolve_web.wasm`;
  run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", built, folder);
}

// The page gets a solver with only the jobs that it calls.
compile("generated");
compile("generated/module", "module");

rmSync("dist", { recursive: true, force: true });
cpSync("page/static", "dist", { recursive: true });
const entryPoints = { page: "page/main.ts", worker: "page/worker.ts", style: "page/style/all.css" };
buildSync({ ...bundle, entryPoints });
cpSync("generated/solver_bg.wasm", "dist/solver.wasm");
const files = readdirSync("dist");

run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "module");
for (const file of ["solver.js", "solver_bg.wasm"]) {
  cpSync(`generated/module/${file}`, `dist/pegsolve/${file}`);
}
// The loader's types come last, and name some that only browsers have.
const types = readFileSync("generated/module/solver.d.ts", "utf8");
writeFileSync("dist/pegsolve/solver.d.ts", types.replace(/^export type InitInput .*/ms, ""));
cpSync("module/package.json", "dist/pegsolve/package.json");
cpSync("../LICENSE", "dist/pegsolve/LICENSE");

/** @type {(content: string | Buffer) => string} A hash in the form that `fetch` can check. */
const hash = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;
const hashes = files.map((file) => [file, hash(readFileSync(`dist/${file}`))]);
const FILES = JSON.stringify(Object.fromEntries(hashes));
const define = { FILES, VERSION: JSON.stringify(hash(FILES)) };
buildSync({ ...bundle, define, entryPoints: ["page/offline/offline.ts"] });

console.log("Built web/dist.");

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { withFlags } from "../scripts/flags.js";
import { built } from "./host.js";
import { ROOT } from "./native.js";

const source = (file) => readFileSync(join(ROOT, file), "utf8");

test("a builder's own flags are added to the solver's, and cancel none", () => {
  const flags = (env) => withFlags(env).CARGO_ENCODED_RUSTFLAGS.split("\x1f");
  const own = flags({});
  assert(own.includes("-Ctarget-feature=+simd128"));
  assert(own.includes(`--remap-path-prefix=${homedir()}=.`));
  assert.deepEqual(flags({ RUSTFLAGS: "" }), own);
  assert.deepEqual(flags({ RUSTFLAGS: " -D  warnings" }), ["-D", "warnings", ...own]);
  assert.deepEqual(flags({ CARGO_ENCODED_RUSTFLAGS: "-La b\x1f-g" }), ["-La b", "-g", ...own]);
});

test("neither solver holds a path of the builder's", () => {
  for (const file of ["solver.wasm", "pegsolve/solver_bg.wasm"]) {
    for (const folder of [`${homedir()}/.cargo`, `${ROOT}/src`]) {
      assert(!built(file).includes(folder), `${file} names ${folder}`);
    }
  }
});

test("the manual names the browsers that are built for, and no Safari with faulty vectors", () => {
  const targets = [
    ...source("web/scripts/build.js").matchAll(/"(chrome|firefox|safari)([\d.]+)"/g),
  ];
  assert.equal(targets.length, 3);
  for (const [, name, version] of targets) {
    assert.match(source("docs/web.md"), new RegExp(`${name} ${version}\\b`, "i"));
    if (name === "safari") assert(Number(version) >= 17.2);
  }
});

test("no version of Node.js is claimed that lacks `process.getBuiltinModule`", () => {
  for (const file of ["web/package.json", "web/module/package.json"]) {
    assert.equal(JSON.parse(source(file)).engines.node, "^20.16 || >=22.3");
  }
  const older = "data:text/javascript,delete process.getBuiltinModule";
  const run = spawnSync(process.execPath, ["--import", older, join(ROOT, "web/scripts/tools.js")]);
  assert.equal(run.status, 1);
  for (const text of [
    run.stderr,
    ...["web/serve", "docs/web.md", "docs/javascript.md"].map(source),
  ]) {
    assert.match(String(text), /22\.3 or later/);
    assert.doesNotMatch(String(text), /20\.16 or later/);
  }
});

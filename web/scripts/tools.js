// Says what to install, and fails, if a tool of the build is missing. It needs no package itself.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export const TARGET = "wasm32-unknown-unknown";

/** @returns {string | undefined} What to do about the first tool that is missing. */
function missing() {
  if (!("getBuiltinModule" in process)) {
    return "This Node.js is too old. Install 22.3 or later, or a version 20 from 20.16 on.";
  }
  const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (rustc.status !== 0 || spawnSync("cargo", ["--version"]).status !== 0) {
    return `Rust is missing. Install it from rustup.rs, and then run:\n  rustup target add ${TARGET}`;
  }
  if (!existsSync(String(rustc.stdout).trim())) {
    return `Rust's WebAssembly target is missing. Install it with:
  rustup target add ${TARGET}
or take a Rust that has it from conda-forge:
  micromamba create --prefix ~/rust-wasm --channel conda-forge rust=1.96 rust-std-${TARGET}
  export PATH=~/rust-wasm/bin:$PATH`;
  }
  return undefined;
}

const advice = missing();
if (advice) {
  console.error(advice);
  process.exit(1);
}

// The flags with which Rust compiles the solver for browsers.

import { homedir } from "node:os";
import { join } from "node:path";

const OWN = [
  // Vector instructions. docs/web.md says which browsers run them correctly.
  "-Ctarget-feature=+simd128",
  // The stack that a native program gets.
  "-Clink-arg=-zstack-size=8388608",
  // The hot loops ask for their inlining. Little of it elsewhere takes a tenth off the download.
  "-Cllvm-args=-inline-threshold=10",
  "-Cllvm-args=-inlinehint-threshold=45",
  "-Cllvm-args=-unroll-runtime=false",
];

/** What Cargo puts between the flags of `CARGO_ENCODED_RUSTFLAGS`. */
const SEPARATOR = "\x1f";

/**
 * Returns `env` with the solver's flags added to any that it has. Cargo takes its flags from one
 * source alone, so flags in a configuration file would be lost to anyone who sets `RUSTFLAGS`.
 * @param {NodeJS.ProcessEnv} env
 */
export function withFlags(env) {
  const theirs = env.CARGO_ENCODED_RUSTFLAGS?.split(SEPARATOR) ?? env.RUSTFLAGS?.split(/\s/) ?? [];
  // The messages of panics name source files, and a published page should not say where those were.
  const folders = [homedir(), env.CARGO_HOME, join(import.meta.dirname, "../..")];
  const remaps = folders.map((folder) => folder && `--remap-path-prefix=${folder}=.`);
  const flags = [...theirs, ...OWN, ...remaps].filter(Boolean);
  return { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join(SEPARATOR) };
}

// Builds the npm package into `dist/`, or with `--playground FOLDER` the editor as static files.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const HERE = path.dirname(fileURLToPath(import.meta.url));
const ROOT = path.join(HERE, "../..");

/** @param {string} program @param {string[]} words */
function run(program, ...words) {
  return execFileSync(program, words, { cwd: ROOT, encoding: "utf8", stdio: [0, "pipe", 2] });
}

function checkToolchain() {
  let advice = "install Rust from https://rustup.rs, and then run";
  try {
    if (existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) return;
    advice = "run";
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "ENOENT") throw error;
  }
  console.error(`error: Waystar is built as WebAssembly; ${advice} rustup target add ${TARGET}`);
  process.exit(1);
}

/**
 * Writes the WebAssembly as a module of JavaScript, which every bundler and worker loads with no
 * setting. A character for each byte compresses far better than Base64 does.
 * @param {string} features
 * @param {string} profile
 * @param {string} folder
 */
function compile(features, profile, folder) {
  const choice = [
    "-p",
    "waystar-js",
    "--features",
    features,
    "--profile",
    profile,
    "--target",
    TARGET,
  ];
  // After a trap, JavaScript puts the stack's pointer back.
  run("cargo", "rustc", "--locked", ...choice, "--", "-Clink-arg=--export=__stack_pointer");
  const { target_directory } = JSON.parse(
    run("cargo", "metadata", "--no-deps", "--format-version=1"),
  );
  const code = readFileSync(
    path.join(target_directory, TARGET, profile, "waystar_js.wasm"),
    "latin1",
  );
  const escaped = code.replace(/["\\\n\r]/g, (character) => JSON.stringify(character).slice(1, -1));
  writeFileSync(path.join(folder, "wasm.js"), `export const CODE = "${escaped}";\n`);
}

function buildPackage() {
  const dist = path.join(HERE, "dist");
  rmSync(dist, { recursive: true, force: true });
  const tsc = path.join(ROOT, "node_modules/typescript/bin/tsc");
  run(process.execPath, tsc, "-p", path.join(HERE, "js"));
  cpSync(path.join(HERE, "js/types.d.ts"), path.join(dist, "types/types.d.ts"));
  for (const [name, entry, features] of [
    ["all", "index", "grids,others"],
    ["grid", "grid-only", "grids"],
  ]) {
    const folder = path.join(dist, name);
    cpSync(path.join(HERE, "js"), folder, {
      recursive: true,
      filter: (file) => !/\.(ts|json)$/.test(file),
    });
    compile(features, "wasm", folder);
    const types = `export * from "./types/${entry}.js";\nexport type * from "./types/types.js";\n`;
    writeFileSync(
      path.join(dist, `${name}.d.ts`),
      `/// <reference lib="esnext.disposable" />\n${types}`,
    );
  }
}

/** @param {string} folder */
function buildPlayground(folder) {
  const engine = path.join(folder, "engine");
  cpSync(path.join(ROOT, "crates/waystar-editor/web"), folder, { recursive: true });
  cpSync(path.join(HERE, "playground/exchange.js"), path.join(folder, "exchange.js"));
  cpSync(path.join(HERE, "playground/worker.js"), path.join(engine, "worker.js"));
  cpSync(path.join(HERE, "js/bridge.js"), path.join(engine, "bridge.js"));
  compile("editor", "wasm", engine);
}

const { playground } = parseArgs({ options: { playground: { type: "string" } } }).values;
checkToolchain();
if (playground) buildPlayground(path.resolve(playground));
else buildPackage();

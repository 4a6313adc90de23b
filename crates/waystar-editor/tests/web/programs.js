// The two programs that the tests drive: the real binary and a real browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));
const TARGET = path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
const BINARY = path.resolve(process.env.WAYSTAR ?? path.join(TARGET, "debug/waystar"));
const env = { ...process.env, WAYSTAR_CACHE_DIR: path.join(TARGET, "playwright-cache") };

const browsers = ["google-chrome", "chromium", "chromium-browser"].flatMap((name) =>
  process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
);
export const LAUNCH_OPTIONS = {
  executablePath: process.env.WAYSTAR_CHROMIUM ?? browsers.find((file) => existsSync(file)),
  args: ["--disable-gpu", "--disable-quic"],
};

/** What the command prints. */
export function waystar(...words) {
  return execFileSync(BINARY, words, { env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Starts `waystar ui`. Its `stop` presses Ctrl-C, and gives the exit status. */
export async function startServer(...words) {
  const child = spawn(BINARY, ["ui", "--no-open", ...words], {
    env,
    cwd: REPOSITORY,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [printed] = await Promise.race([once(child.stdout, "data"), exit]);
  const [address] = /http:\S+/.exec(printed) ?? [];
  if (!address) throw new Error(`waystar ui gave no address, but ${printed}`);
  const stop = async () => {
    child.kill("SIGINT");
    return (await exit)[0];
  };
  return { address, port: new URL(address).port, stop };
}

export const PLAYGROUND = path.join(TARGET, "playground");
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder as any file host would, below a path of its own. */
export async function serveFolder(folder) {
  const server = createServer(async ({ url }, response) => {
    const name = new URL(url, "http://127.0.0.1").pathname
      .replace("/site/", "/")
      .replace(/\/$/, "/index.html");
    const content = await readFile(path.join(folder, name)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, {
      "Content-Type": TYPES[path.extname(name)] ?? "text/plain",
    });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  return { address: `http://127.0.0.1:${server.address().port}/site/`, stop };
}

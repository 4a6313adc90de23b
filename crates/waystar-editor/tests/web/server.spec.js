// The server's guards. Every request goes to the server that the test itself started.

import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "./fixtures.js";
import { waystar } from "./programs.js";

function message(head) {
  const json = JSON.stringify(head);
  const padded = json.padEnd(Math.ceil(json.length / 4) * 4);
  return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(padded)]);
}

async function send({ port }, { body = message({ ask: "first-map" }), ...options }) {
  const request = http.request({
    host: "127.0.0.1",
    port,
    method: "POST",
    path: "/engine",
    agent: false,
    ...options,
  });
  request.end(request.method === "POST" ? body : undefined);
  const [response] = await once(request, "response");
  return { status: response.statusCode, text: await text(response) };
}

/** Sets off searches that would last for hours, and gives the function that hangs up on them. */
async function occupy(server, count) {
  const tiles = Array.from({ length: 36 }, (_, index) => (index + 1) % 36);
  const goal = { width: 6, height: 6, tiles };
  const [start] = /\{.*\}/.exec(
    (await send(server, { body: message({ ask: "shuffle", goal, seed: 1 }) })).text,
  );
  const method = {
    algorithm: "idastar",
    heuristic: "manhattan",
    heuristic_weight: 1,
    tie_break: "deepest",
  };
  const body = message({ ask: "solve", start: JSON.parse(start), goal, method });
  const control = new AbortController();
  for (let job = 0; job < count; job++)
    send(server, { body, signal: control.signal }).catch(() => {});
  await setTimeout(1000);
  return () => control.abort();
}

test("a foreign Host or Origin is turned away", async ({ server }) => {
  const local = `localhost:${server.port}`;
  for (const [headers, status] of [
    [{}, 200],
    [{ Host: local, Origin: `http://${local}` }, 200],
    [{ Host: `elsewhere.invalid:${server.port}` }, 403],
    [{ Host: "localhost:1" }, 403],
    [{ Origin: "http://elsewhere.invalid" }, 403],
    [{ Origin: "http://127.0.0.1:1" }, 403],
    [{ Origin: "null" }, 403],
  ]) {
    for (const route of [{}, { method: "GET", path: "/" }]) {
      expect((await send(server, { headers, ...route })).status, JSON.stringify(headers)).toBe(
        status,
      );
    }
  }
});

test("only the page's own files are served", async ({ server }) => {
  for (const path of ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/grid", "/engine"]) {
    expect((await send(server, { method: "GET", path })).status, path).toBe(404);
  }
});

test("a request that is too large, or makes no sense, is refused", async ({ server }) => {
  expect((await send(server, { headers: { "Content-Length": 2 ** 40 } })).status).toBe(413);
  for (const [body, words] of [
    ["", "cut short"],
    ["not a message", "cut short"],
    [message({ ask: "dance" }), "dance"],
    [message({ ask: "open", names: ["Cargo.toml"] }), "one map at a time"],
    [message({ ask: "generate", kind: "maze", width: 9000, height: 9000, seed: 0 }), "2048×2048"],
  ]) {
    expect((await send(server, { body })).text).toMatch(new RegExp(`"refusal".*${words}`));
  }
});

test("four jobs run at once, and one that nobody waits for is dropped", async ({ server }) => {
  const hangUp = await occupy(server, 4);
  const fifth = send(server, {}).then(() => "answered");
  expect(await Promise.race([fifth, setTimeout(500, "waiting")])).toBe("waiting");
  hangUp();
  // Left alone, they would run to their limit of 30 seconds.
  expect(await Promise.race([fifth, setTimeout(15_000, "waiting", { ref: false })])).toBe(
    "answered",
  );
});

test("Ctrl-C stops it cleanly, even in a search", async ({ server }) => {
  await occupy(server, 1);
  expect(await server.stop()).toBe(0);
});

test("a port that is taken, or a map that is missing, is an error", async ({ server }) => {
  expect(() => waystar("ui", "--no-open", "--port", server.port)).toThrow(
    `cannot listen on port ${server.port}`,
  );
  expect(() => waystar("ui", "--no-open", "missing.map")).toThrow("error: missing.map");
});

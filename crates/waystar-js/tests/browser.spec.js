// The package in Chromium: as plain modules, in a worker, and in the example game through Vite.

import path from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer } from "vite";
import { REPOSITORY, serveFolder } from "../../waystar-editor/tests/web/programs.js";

const GAME = {
  root: path.join(REPOSITORY, "examples/web"),
  logLevel: "error",
  cacheDir: path.join(REPOSITORY, "target/vite"),
};

test("a page and its worker need no bundler", async ({ page }) => {
  const { address, stop } = await serveFolder(path.join(REPOSITORY, "crates/waystar-js/dist"));
  await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(address);
  const costs = await page.evaluate(async (address) => {
    const { Grid } = await import(`${address}all/index.js`);
    const code = `import { Grid } from "${address}grid/grid-only.js"; postMessage(new Grid(9, 1).findPath([0, 0], [8, 0]).cost)`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), {
      type: "module",
    });
    const { data } = await new Promise((done) => (worker.onmessage = done));
    return [new Grid(4, 1).findPath([0, 0], [3, 0]).cost, data];
  }, address);
  stop();
  expect(costs).toEqual([3, 8]);
});

const SERVERS = {
  async served() {
    const server = await (await createServer({ ...GAME, server: { host: "127.0.0.1" } })).listen();
    return { address: server.resolvedUrls.local[0], stop: () => server.close() };
  },
  async built() {
    const outDir = path.join(REPOSITORY, "target/game");
    await build({ ...GAME, base: "./", build: { outDir, emptyOutDir: true } });
    return serveFolder(outDir);
  },
};

for (const [name, start] of Object.entries(SERVERS)) {
  test(`the game's unit walks round walls, ${name} by Vite`, async ({ page }) => {
    const { address, stop } = await start();
    await page.goto(address);
    const status = page.getByRole("status");
    const click = (x, y, button) =>
      page.locator("canvas").click({ position: { x: x * 32 + 16, y: y * 32 + 16 }, button });
    await expect(status).toHaveText("At 2,2");
    await click(12, 2);
    await expect(status).toHaveText("At 12,2");
    for (const y of [9, 10, 11]) await click(9, y, "right");
    await click(2, 2);
    await expect(status).toHaveText("At 10,2");
    await page.screenshot({ path: test.info().outputPath("game.png") });
    await stop();
  });
}

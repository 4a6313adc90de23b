import { readFileSync } from "node:fs";
import path from "node:path";
import { Editor } from "./editor.js";
import { expect, test } from "./fixtures.js";
import { REPOSITORY, startServer, waystar } from "./programs.js";

const example = (name) => path.join(REPOSITORY, "examples/maps", name);
const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");

test("a saved file reopens as it was, and the command reads it", async ({ editor }) => {
  await editor.drag([20, 8], [20, 19]);
  await editor.set("Diagonal steps", "never");
  await editor.set("Algorithm", "dijkstra");
  const saved = await editor.save();
  const { cost } = JSON.parse(waystar("grid", "path", saved.path, "--json"));
  const art = await editor.art();
  await editor.lesson("swamp");
  await editor.open(readFileSync(saved.path), saved.name);
  await expect(editor.fact("Cost")).toHaveText(String(cost));
  expect(await editor.art()).toEqual(art);
  expect((await editor.save()).file.settings).toEqual(saved.file.settings);
});

test("the manual shows the settings that a new map is saved with", async ({ editor }) => {
  await editor.press("Clear");
  const page = readFileSync(path.join(REPOSITORY, "docs/editor.md"), "utf8");
  const [, block] = /```json\n(.*?)```/s.exec(page);
  expect((await editor.save()).file.settings).toEqual(JSON.parse(`{${block}}`).settings);
});

test("a link carries the map and its settings to another server", async ({ editor, browser }) => {
  await editor.lesson("manhattan");
  await editor.drag([8, 0], [8, 5]);
  const link = await editor.link();

  const [server, other] = [await startServer(), new Editor(await browser.newPage())];
  try {
    await other.visit(server.address);
    await other.press("Share");
    await other.set("Someone else's link", link);
    await expect(other.page.locator("#panes .pane .title")).toHaveText([
      "A* · Manhattan",
      "A* · Octile",
    ]);
    expect(await other.art()).toEqual(await editor.art());
  } finally {
    await Promise.all([other.page.close(), server.stop()]);
  }
});

// These two are what version 1 wrote. They must open for good, so never write them again.
for (const [what, open] of Object.entries({
  file: (editor) => editor.open(stored("file-v1.json")),
  link: async (editor, server) => {
    await editor.page.goto("about:blank");
    await editor.visit(server.address + stored("link-v1.txt").trim());
  },
})) {
  test(`a version 1 ${what} opens`, async ({ editor, page, server }) => {
    await open(editor, server);
    await expect(page.locator("#panes .pane .title")).toHaveText([
      "A* · Manhattan · weight 2 · oldest first",
      "Dijkstra · 4 directions",
    ]);
    await page.getByRole("button", { name: "Dijkstra" }).click();
    await expect(editor.fact("Cost")).toHaveText("90");
    await expect(page.getByLabel("Smooth the path")).toBeChecked();
    expect(await editor.art()).toEqual([".#...", ".#3#.", "..~#."]);
    expect(page.url()).toBe(server.address);
  });
}

test("a bad link or file says what is wrong, and changes nothing", async ({
  editor,
  page,
  server,
}) => {
  const art = await editor.art();
  for (const [link, message] of [
    [stored("link-v1.txt").slice(0, 60), "damaged or cut short"],
    ["#v2.abc", "has version 2"],
  ]) {
    await page.goto(server.address + link);
    await expect(editor.notice).toContainText(message);
  }
  for (const [content, message] of [
    ["S..\n.S.\n..G\n", /^bad: line 2/],
    ["", /empty/],
    [stored("file-v1.json").replace('"version": 1', '"version": 3'), /version 3/],
    [Buffer.from([0xff, 0xfe, 0xfd]), /^bad: .*UTF-8/],
    [`S${".".repeat(9000)}G`, /9002×1.*8192/],
  ]) {
    await editor.choose("bad", content);
    await expect(editor.notice).toHaveText(message);
  }
  expect(await editor.art()).toEqual(art);
});

test("odd settings in a file fall back to the usual ones", async ({ editor }) => {
  const file = {
    ...JSON.parse(stored("file-v1.json")),
    settings: { searches: [null, { heuristic_weight: "x" }] },
  };
  await editor.open(JSON.stringify(file));
  await expect(editor.page.locator("#panes .pane .title")).toHaveText(["A*", "A*"]);
  await expect(editor.judgement).toHaveText("This is a cheapest path.");
});

test("names stay text", async ({ editor, page }) => {
  const file = {
    format: "waystar-map",
    version: 1,
    terrains: [".", "<b>bog</b>"],
    cells: [[0, 1, 0]],
  };
  await editor.open(JSON.stringify(file), "<marquee>map.json");
  await expect(page.locator("#pricing")).toContainText("What is <b>bog</b> in this map?");
  await expect(page.locator("marquee, b:text('bog')")).toHaveCount(0);
  await editor.set("Cost of <b>bog</b>", 4);
  await expect(editor.fact("Cost")).toHaveText("5");
});

test("a dropped table of 0 and 1 asks which is the wall", async ({ editor, page }) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1,0,1\n1,1,1\n"], "bits.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(editor.notice).toContainText("marks no start or destination");
  await editor.press("A wall");
  await expect(editor.fact("Cost")).toHaveText("3");
});

test("a ROS map's picture comes from the user, never from the disk", async ({ editor, page }) => {
  const yaml = readFileSync(example("office.yaml"), "utf8");
  await editor.choose("office.yaml", yaml.replace("office.png", example("office.png")));
  await expect(editor.notice).toContainText("together with the map");
  await page.locator("#picker").setInputFiles([example("office.png"), example("office.yaml")]);
  await expect(editor.notice).toContainText("Opened office.yaml (ros, 240×140)");
  expect((await editor.save()).file.frame).toEqual({ cell_size: 0.05, origin: [-1, -1], yaw: 0 });
});

test("a prepared file opens", async ({ editor }, testInfo) => {
  const prepared = testInfo.outputPath("keep.prepared");
  waystar("grid", "prepare", example("keep.txt"), "--output", prepared);
  await editor.open(readFileSync(prepared));
  await expect(editor.notice).toContainText("(prepared, 38×20)");
});

test.describe("with a map on the command line", () => {
  test.use({ map: "examples/maps/classroom.txt" });

  test("the page opens it, and a reload keeps the edits", async ({ editor, page }) => {
    await expect(page.locator("#map-name")).toHaveText("classroom.txt");
    await editor.drag([0, 0]);
    await page.reload();
    await editor.settled();
    expect((await editor.art())[0]).toBe("#...#.");
  });
});

test("a stopped server is reported, and the work goes on when it is back @server", async ({
  editor,
  server,
}) => {
  await editor.open("S...G\n.....\n");
  await server.stop();
  await editor.drag([2, 0]);
  await expect(editor.notice).toContainText(`waystar ui --port ${server.port}`);
  await expect(editor.fact("Cost")).toHaveText("–");
  expect(await editor.art()).toEqual(["..#..", "....."]);

  for (const [act, cost] of [
    [() => editor.press("Try again"), "4.83"],
    // A new server does not know the map that the last one was sent.
    [() => editor.drag([4, 0], [4, 1]), "4.41"],
  ]) {
    const restarted = await startServer("--port", server.port);
    await act().finally(restarted.stop);
    await expect(editor.fact("Cost")).toHaveText(cost);
  }
});

test("a file can be read again without its header", async ({ editor, page }) => {
  await editor.open("1,2,3\n1,9,1\n1,1,1\n", "frame.csv");
  await expect(page.locator("#notice-text")).toContainText(/3×3.*Read as/);
  await editor.press("Read as…");
  await page.getByLabel("Format").selectOption("table");
  await page.getByLabel("The first line is a header").check();
  await editor.press("Read again");
  await expect(page.locator("#notice-text")).toContainText("table, 3×2");
});

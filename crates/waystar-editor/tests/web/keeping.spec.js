// Work that must not get lost.

import { expect, test } from "./fixtures.js";
import { startServer } from "./programs.js";

const FIELD = "S...G\n.....\n";

test("a new tab shows the work that was changed last, whenever its tab was opened", async ({
  editor,
}) => {
  const first = await editor.newTab();
  await first.open(FIELD);
  await (await editor.newTab()).page.close();
  await first.drag([2, 1]);
  await first.page.close();
  expect(await (await editor.newTab()).art()).toEqual([".....", "..#.."]);
});

test("a duplicated tab has work of its own, and Recent reaches the other's", async ({
  editor,
  page,
}) => {
  await editor.open(FIELD);
  const number = await page.evaluate(() => sessionStorage.getItem("tab"));
  const copy = await editor.newTab((it) =>
    it.addInitScript((number) => (sessionStorage.tab ??= number), number),
  );
  await editor.drag([1, 1]);
  await copy.drag([3, 1]);
  await page.reload();
  await editor.settled();
  expect(await editor.art()).toEqual([".....", ".#..."]);
  await editor.press("Recent work");
  await page.getByRole("button", { name: /map\.txt, 5×2.*in another tab/ }).click();
  await expect.poll(() => editor.art()).toEqual([".....", "...#."]);
});

test("old records are pruned, but never an open tab's", async ({ editor, page }) => {
  await editor.open(FIELD, "mine.txt");
  // Twenty closed tabs with later work, as the first release kept them.
  await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("waystar")))
      .transaction("work", "readwrite")
      .objectStore("work");
    const { state } = await done(store.get(["grid", Number(sessionStorage.tab)]));
    const record = {
      state: { ...state, map: { ...state.map, name: "old" } },
      past: [],
      future: [],
      firstMap: "",
    };
    const board = { width: 2, height: 2, tiles: [1, 2, 3, 0] };
    store.put({ start: board, goal: board, method: state.settings.searches[0] }, [
      "puzzle",
      Date.now(),
    ]);
    for (let tab = 1; tab <= 20; tab++)
      await done(store.put(record, ["grid", Date.now() + 1000 * tab]));
  });
  const other = await editor.newTab();
  await expect(other.page.locator("#map-name")).toHaveText("old");
  await expect(other.page.getByLabel("Start tiles")).toHaveValue("1 2 / 3 _");
  await other.press("Recent work");
  await expect(other.page.getByRole("button", { name: "Grid: Earlier work" })).toHaveCount(16);
  await expect(other.page.getByRole("button", { name: "Grid: mine.txt" })).toHaveCount(1);
});

test.describe("with a map on the command line", () => {
  test.use({ map: "examples/maps/classroom.txt" });

  test("a new tab shows the file, and offers the edits", async ({ editor }) => {
    await editor.drag([0, 0]);
    await (await editor.newTab()).page.close();
    const other = await editor.newTab();
    await expect(other.notice).toContainText("you edited it here before");
    expect((await other.art())[0]).toBe("....#.");
    await other.press("Show my edits");
    expect((await other.art())[0]).toBe("#...#.");
  });
});

test("a size that is taken back brings its cells back", async ({ editor, page }) => {
  await editor.open("S.G#3\n..#.#\n");
  const [art, width] = [await editor.art(), page.getByLabel("Width")];
  await editor.set("Width", 3);
  await width.press("Control+z");
  await expect(width).toHaveValue("5");
  expect(await editor.art()).toEqual(art);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await width.press(key);
  expect(await editor.art()).toEqual(["...#", "..#."]);
  await editor.press("Undo");
  expect(await editor.art()).toEqual(art);
});

test("comparing gives the user's own search back", async ({ editor, page }) => {
  for (const [algorithm, panes] of [
    ["astar", 3],
    ["greedy", 4],
  ]) {
    await editor.set("Algorithm", algorithm);
    await editor.set("Heuristic", "euclidean");
    const title = await page.locator("#result-title").textContent();
    await editor.press("Compare");
    await expect(page.locator("#panes .pane")).toHaveCount(panes);
    await editor.press("Breadth-first");
    await editor.press("Stop comparing");
    await expect(page.locator("#result-title")).toHaveText(title);
  }
});

test("what changes nothing leaves Redo alone", async ({ editor }) => {
  await editor.press("Hills");
  await expect(editor.page.locator("#map-name")).toHaveText("terrain");
  await editor.press("Undo");
  await editor.press("Hide this note");
  await expect(editor.button("Redo")).toBeEnabled();
  await editor.open(FIELD);
  await editor.drag([2, 1]);
  await editor.press("Undo");
  await editor.press("Clear");
  await editor.press("Redo");
  expect(await editor.art()).toEqual([".....", "..#.."]);
});

test("a link waits for a stopped server, and may stand among words @server", async ({
  editor,
  page,
  server,
}) => {
  await editor.open(FIELD);
  const link = await editor.link();
  await editor.lesson("swamp");
  await server.stop();
  await editor.press("Share");
  await editor.set(
    "Someone else's link",
    `Try (${link.slice(0, -20)} ${link.slice(-20)} and tell me).`,
  );
  await expect(editor.notice).toContainText("Waystar has stopped");
  const restarted = await startServer("--port", server.port);
  try {
    await editor.press("Try again");
    await expect(page.locator("#map-name")).toHaveText("shared map");
    await expect(editor.fact("Cost")).toHaveText("4");
  } finally {
    await restarted.stop();
  }
});

test("a shared lesson keeps its note, and opens before its answer", async ({ editor, page }) => {
  await editor.lesson("by-hand");
  const link = await editor.link();
  await editor.open(FIELD);
  await page.goto(link);
  await expect(page.locator("#grid .lesson")).toContainText("A* by hand");
  await expect(editor.position).toContainText(/Step 0 of [1-9]/);
  await expect(editor.fact("Cost")).toHaveText("–");
});

import { expect, test } from "./fixtures.js";

test.beforeEach(({ editor }) => editor.page.getByRole("tab", { name: "Puzzle" }).click());

test("the textbook puzzle is solved, replayed and drawn as a tree", async ({ editor, page }) => {
  await editor.press("Solve");
  await expect(page.locator("#moves button")).toHaveText(["6", "8", "2", "1", "8"]);
  await expect(page.locator("#start-title")).toHaveText("After 5 moves");
  await expect(page.locator("#start-board .home")).toHaveCount(8);

  await page.evaluate(() => {
    const context = document.querySelector("#tree").getContext("2d");
    context.clearRect = () => (window.written = []);
    context.fillText = (text) => window.written.push(text);
  });
  await page.locator("#tree-transport .scrub").fill("2");
  const captions = () =>
    page.evaluate(() => window.written?.filter((text) => text.startsWith("g")).sort());
  await expect
    .poll(captions)
    .toEqual(["g 0  h 4", "g 1  h 3", "g 1  h 5", "g 1  h 5", "g 2  h 3", "g 2  h 3", "g 2  h 4"]);
  await expect(page.locator("#tree-transport .position")).toHaveText("Step 2 of 7");
});

test("every algorithm solves it", async ({ editor, page }) => {
  for (const algorithm of ["auto", "dijkstra", "bfs", "greedy", "idastar"]) {
    await editor.set("Algorithm", algorithm);
    await editor.press("Solve");
    await expect(editor.fact("Moves")).toHaveText("5");
    await expect(page.locator("#tree-note")).toBeHidden();
  }
});

test("tiles slide by hand and by key, and a reload keeps them", async ({ editor, page }) => {
  const board = page.locator("#start-board");
  await board.getByRole("button", { name: "6" }).click();
  await board.getByRole("button", { name: "3" }).click({ force: true });
  await board.press("ArrowDown");
  await editor.settled();
  await page.reload();
  await editor.settled();
  await expect(page.getByLabel("Start tiles")).toHaveValue("2 _ 3 / 1 8 4 / 7 6 5");
  for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft"]) await board.press(key);
  await expect(page.locator("#puzzle-judgement")).toContainText("Solved");
});

test("a bad board stays to be mended, and nothing is solved in its place", async ({
  editor,
  page,
}) => {
  const [start, judgement] = [page.getByLabel("Start tiles"), page.locator("#puzzle-judgement")];
  await start.fill("1 1 3/4 5 6/7 8 _");
  await editor.press("Solve");
  await expect(judgement).toContainText("tile 2 is missing");
  await expect(start).toBeFocused();
  await expect(start).toHaveValue("1 1 3/4 5 6/7 8 _");
  await expect(editor.fact("Moves")).toHaveText("–");
  await start.fill("1 2 3/4 5 6/7 8 _");
  await editor.press("Solve");
  await expect(judgement).toContainText("No solution: ");
});

test("both boards can be typed in one go, and fit their fields", async ({ editor, page }) => {
  const [start, goal] = [
    "15 14 13 12 / 11 10 9 8 / 7 6 5 4 / 3 2 _ 1",
    "15 14 13 12 / 11 10 9 8 / 7 6 5 4 / 3 2 1 _",
  ];
  await page.getByLabel("Start tiles").focus();
  await page.keyboard.type(start, { delay: 5 });
  await page.keyboard.press("Tab");
  await page.keyboard.type(`${goal}\n`, { delay: 5 });
  await editor.press("Solve");
  await expect(editor.fact("Moves")).toHaveText("1");
  const field = page.getByLabel("Goal tiles");
  await expect(field).toHaveValue(goal);
  const isWhole = (it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth;
  expect(await field.evaluate(isWhole)).toBe(true);
});

test("a slide in a replay, and a goal of another shape, can be undone", async ({
  editor,
  page,
}) => {
  const [start, first] = [page.getByLabel("Start tiles"), "2 8 3 / 1 6 4 / 7 _ 5"];
  await editor.press("Solve");
  await expect(page.locator("#start-title")).toHaveText("After 5 moves");
  await page.locator("#start-board").press("ArrowDown");
  await expect(start).not.toHaveValue(first);
  await editor.press("Undo");
  await expect(start).toHaveValue(first);
  await editor.set("Goal tiles", "123/45_");
  await expect(editor.notice).toHaveText("This goal is 3×2, so the start was replaced too.");
  await page.keyboard.press("Control+z");
  await expect(start).toHaveValue(first);
});

test("a hard board can be stopped, and then solved roughly", async ({ editor, page }) => {
  await editor.set("Size", "6×6");
  const tiles = await page.getByLabel("Start tiles").inputValue();
  await editor.press("Shuffle");
  await expect(page.getByLabel("Start tiles")).not.toHaveValue(tiles);
  await editor.press("Solve");
  await editor.press("Stop");
  await editor.press("Any solution");
  await expect(page.locator("#puzzle-judgement")).toContainText("Perhaps not the fewest moves");
  await page.locator("#replay .last").click();
  await expect(page.locator("#start-board .home")).toHaveCount(35);
});

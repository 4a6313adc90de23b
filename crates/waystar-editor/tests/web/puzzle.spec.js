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
  await expect(page.getByLabel("Start tiles")).toHaveValue("2 _ 3 / 1 8 4 / 7 6 5");
  for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft"]) await board.press(key);
  await expect(page.locator("#puzzle-judgement")).toContainText("Solved");
});

test("a bad board is refused, and one of the wrong parity explained", async ({ editor, page }) => {
  await editor.set("Start tiles", "1 1 3/4 5 6/7 8 _");
  await expect(editor.notice).toContainText("tile 2 is missing");
  await editor.set("Goal tiles", "123/456/78_");
  await expect(page.getByLabel("Start tiles")).toHaveValue("2 8 3 / 1 6 4 / 7 _ 5");
  await editor.press("Solve");
  await expect(page.locator("#puzzle-judgement")).toContainText("No solution: ");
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

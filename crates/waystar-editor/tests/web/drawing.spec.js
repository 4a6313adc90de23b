import { expect, test } from "./fixtures.js";

const FIELD = ".......\n.......\nS.....G\n.......\n.......\n";

test("a fast stroke leaves no gap, and is one step of the history", async ({ editor }) => {
  await editor.open(FIELD);
  await editor.set("Diagonal steps", "always");
  await editor.drag([1, 0], [5, 4]);
  await expect(editor.judgement).toHaveText("No path. The destination is cut off from the start.");
  await editor.press("Undo");
  await expect(editor.fact("Cost")).toHaveText("6");
  await editor.press("Redo");
  await expect(editor.judgement).toContainText("No path");
  await editor.page.getByLabel("If cut off, go nearest").check();
  await expect(editor.judgement).toContainText("ends as near as it can");
});

test("each tool does its job", async ({ editor, page }) => {
  await editor.open(FIELD);
  await editor.drag([3, 0], [3, 4]);
  await editor.tool("Empty");
  await editor.drag([3, 4]);
  await editor.set("Cost that the terrain brush paints", "7");
  await editor.drag([1, 0], [2, 0]);
  await editor.tool("Start");
  await editor.drag([0, 4]);
  await editor.tool("Destination");
  await editor.drag([3, 0]);
  await page.keyboard.down("Shift");
  await editor.drag([5, 4]);
  await page.keyboard.up("Shift");
  expect(await editor.art()).toEqual([".77....", "...#...", "...#...", "...#...", "......."]);
  const { start, goals } = (await editor.save()).file;
  expect([start, ...goals].join(" ")).toBe("0,4 3,0 5,4");
  await expect(editor.fact("Cost")).toHaveText("5");
});

test("the path follows a dragged end, which keeps off walls", async ({ editor, page }) => {
  await editor.open("S.#...G");
  await editor.hold([6, 0], [1, 0]);
  await expect(editor.fact("Cost")).toHaveText("1");
  await page.mouse.move(...(await editor.places())([2, 0]));
  await page.mouse.up();
  expect((await editor.save()).file.goals).toEqual([[1, 0]]);
});

test("a reload loses nothing, and Clear can be undone after it", async ({ editor, page }) => {
  await editor.open(FIELD);
  await editor.drag([3, 0], [3, 3]);
  await editor.set("Algorithm", "dijkstra");
  const drawn = await editor.art();
  await editor.press("Clear");
  await page.reload();
  await editor.settled();
  expect(await editor.art()).toEqual(Array(5).fill("......."));
  await page.keyboard.press("Control+z");
  expect(await editor.art()).toEqual(drawn);
  await expect(page.locator("#result-title")).toHaveText("Dijkstra");
});

test("resizing keeps the cells and brings the ends along", async ({ editor }) => {
  await editor.open("S#.#G\n.....\n");
  await editor.set("Width", 4);
  await editor.set("Height", 3);
  expect(await editor.art()).toEqual([".#..", "....", "...."]);
  await editor.set("Width", 8000);
  await editor.set("Height", 8000);
  await expect(editor.notice).toContainText("2048×2048");
});

test("every kind of generated map has a path", async ({ editor, page }) => {
  for (const [button, name] of Object.entries({
    Maze: "maze",
    Rooms: "rooms",
    Hills: "terrain",
    Noise: "random",
  })) {
    await editor.press(button);
    await expect(page.locator("#map-name")).toHaveText(name);
    await editor.settled();
    await expect(editor.judgement).toHaveText("This is a cheapest path.");
  }
});

test("zooming keeps the cell under the pointer, and Move pans", async ({ editor, page }) => {
  const [readout, place] = [page.locator("#readout"), await editor.places()];
  const [x, y] = place([20, 5]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -250);
  await editor.settled();
  await page.mouse.move(...place([21, 5]));
  await page.mouse.move(x + 15, y);
  await expect(readout).toContainText("Cell 20,5");
  await editor.tool("Move");
  await editor.drag([20, 5], [10, 8]);
  await page.mouse.move(x, y);
  await page.mouse.move(...place([10, 8]));
  await expect(readout).toContainText("Cell 20,5");
  await expect(editor.button("Undo")).toBeDisabled();
});

test("the keyboard alone draws, drags and steps", async ({ editor, page }) => {
  await editor.open(FIELD);
  await editor.canvas.focus();
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await editor.settled();
  };
  await type("Shift+ArrowUp ArrowRight Space t ArrowRight");
  await page.keyboard.down("Shift");
  await type("ArrowDown ArrowDown");
  await page.keyboard.up("Shift");
  await type("< . . . ,");
  await expect(editor.position).toContainText("Step 2 of");
  expect(await editor.art()).toEqual([".......", ".#5....", "..5....", "..5....", "......."]);
  expect((await editor.save()).file.start).toEqual([0, 1]);
});

test("dark follows the system, and the button overrides it", async ({ editor, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await editor.settled();
  expect(await editor.colourOf([10, 5])).toBe("wall");
  await editor.press("Light or dark");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("one finger draws, two only zoom, and nothing overflows", async ({ editor, page }) => {
    await editor.open(FIELD);
    const [place, session] = [await editor.places(), await page.context().newCDPSession(page)];
    const touch = (type, ...cells) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: cells.map(place).map(([x, y], id) => ({ x, y, id })),
      });
    await touch("touchStart", [1, 0]);
    await touch("touchMove", [4, 0]);
    await touch("touchEnd");
    await touch("touchStart", [2, 2]);
    await touch("touchStart", [2, 2], [4, 2]);
    await touch("touchMove", [0, 2], [6, 2]);
    await touch("touchEnd");
    await expect(page.locator("#readout")).toContainText("Each cell shows f");
    expect(await editor.art()).toEqual([".####..", ...Array(4).fill(".......")]);
    for (const name of ["Grid", "Graph", "Puzzle"]) {
      await page.getByRole("tab", { name }).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

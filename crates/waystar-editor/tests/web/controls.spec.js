// Keys, fields and layout.

import { expect, test } from "./fixtures.js";

test("after a list, a key is a shortcut and chooses no entry", async ({ editor, page }) => {
  for (const [label, key, value] of [
    ["Algorithm", "d", "astar"],
    ["Lesson", "t", "welcome"],
  ]) {
    const list = page.getByLabel(label).filter({ visible: true });
    await list.press(key);
    await expect(list).toHaveValue(value);
  }
  await expect(page.getByRole("radio", { name: "Terrain" })).toBeChecked();
  await expect(editor.button("Undo")).toBeDisabled();
});

test("Ctrl-S in a number field saves what was typed", async ({ editor, page }) => {
  const field = page.getByLabel("Straight cost");
  await field.fill("7");
  const { text } = await editor.download(() => field.press("Control+s"));
  expect(JSON.parse(text).rules.step_costs[0]).toBe(7);
});

test("the focus outlasts its button", async ({ editor, page }) => {
  await editor.drag([0, 0]);
  await editor.button("Undo").press("Enter");
  await expect(editor.button("Undo")).toBeDisabled();
  await expect(editor.button("Undo")).toBeFocused();
  await editor.button("Hide this note").press("Enter");
  await expect(page.locator("#grid .stage :focus")).toHaveCount(1);
});

test("a rejected number leaves its field", async ({ editor, page }) => {
  await editor.set("Straight cost", -2);
  await expect(editor.notice).toContainText("“Straight cost” stays 1.");
  await expect(page.getByLabel("Straight cost")).toHaveValue("1");
});

test("either digit of a table of 0 and 1 can be the wall", async ({ editor, page }) => {
  const table = "0,1,0\n0,1,0\n0,1,0\n0,0,0\n";
  await editor.open(table, "one.csv");
  await editor.press("Floor, and 1 is a wall");
  await expect(editor.fact("Cost")).toHaveText("5");
  await editor.open(table, "two.csv");
  await editor.press("Floor");
  await page.getByLabel("1 is a wall").click();
  await expect(editor.fact("Cost")).toHaveText("5");
});

for (const width of [1100, 1280]) {
  test(`four panes can be read in a window ${width} pixels wide`, async ({ editor, page }) => {
    await page.setViewportSize({ width, height: 640 });
    await editor.press("Compare");
    await editor.press("Add a pane");
    await editor.press("Last step");
    for (const pane of await page.locator("#panes .pane").all()) {
      const canvas = await pane.locator("canvas").boundingBox();
      expect(Math.min(canvas.width / 1.5, canvas.height)).toBeGreaterThan(140);
      const time = await pane.locator("dd").last().boundingBox();
      expect(time.x + time.width).toBeLessThanOrEqual(canvas.x + canvas.width);
      expect(time.y + time.height).toBeLessThanOrEqual(canvas.y + 1);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the cost is in view, a swipe scrolls, and a finger that rests paints", async ({
    editor,
    page,
  }) => {
    await expect(page.locator("#panes dd").first()).toHaveText("31.14");
    await expect(page.locator("#panes dd").first()).toBeInViewport();
    await editor.open(`S..G\n${"....\n".repeat(5)}`);
    const session = await page.context().newCDPSession(page);
    const stroke = async (rest) => {
      const place = await editor.places();
      let timestamp = Date.now() / 1000;
      const touch = (type, ...cells) => {
        const touchPoints = cells.map(place).map(([x, y]) => ({ x, y }));
        return session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      };
      await touch("touchStart", [1, 3]);
      timestamp += rest;
      for (const y of [2.5, 2, 1]) await touch("touchMove", [1, y]);
      await touch("touchEnd");
    };
    await stroke(0.4);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    expect((await editor.art()).map((row) => row[1]).join("")).toBe(".###..");
    await editor.press("Undo");
    await stroke(0.02);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect((await editor.art()).join("")).not.toContain("#");
  });
});

// Hexagons, links, barriers, turns, levels and many agents.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { REPOSITORY, waystar } from "./programs.js";

/** The page's cost is the one given, and so is the command's for the saved file. */
async function expectCost(editor, cost) {
  await expect(editor.fact("Cost")).toHaveText(String(cost));
  const saved = await editor.save();
  expect(JSON.parse(waystar("grid", "path", saved.path, "--json")).cost).toBeCloseTo(cost);
  return saved.file;
}

test("links, barriers and one-way steps are drawn, saved and erased", async ({ editor }) => {
  await editor.open("S........G\n..........");
  await editor.set("Diagonal steps", "never");
  await editor.tool("Barrier");
  await editor.drag([4, 0], [5, 0]);
  expect((await expectCost(editor, 11)).version).toBe(2);
  await editor.tool("One-way step");
  await editor.drag([5, 1], [4, 1]);
  await expect(editor.judgement).toContainText("No path");
  await editor.tool("Link two cells");
  await editor.drag([0, 0], [3, 1], [8, 0]);
  expect((await expectCost(editor, 6)).world.links).toHaveLength(1);
  await editor.set("Width", 8);
  await expect(editor.judgement).toContainText("No path");
  await editor.tool("Empty");
  await editor.drag([4, 0], [4, 1]);
  expect((await expectCost(editor, 7)).version).toBe(1);
});

test("the keyboard draws a barrier", async ({ editor, page }) => {
  await editor.open("S.G");
  await editor.canvas.focus();
  for (const key of ["b", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expect(editor.judgement).toContainText("No path");
});

test("hexagons and a turn cost change the path, and a press finds its hexagon", async ({
  editor,
  page,
}) => {
  await editor.open("S..\n...\n..G");
  await editor.set(/^\s*Cells/, "odd-r");
  await expectCost(editor, 3);
  const { x, y, width, height } = await editor.canvas.boundingBox();
  // The middle row is shifted right by half a cell, and the map is 3.5 cells wide.
  const cell = Math.min(140, (height - 36) / 2.887);
  await page.mouse.click(x + width / 2 - 0.35 * cell, y + height / 2);
  await editor.settled();
  expect(await editor.art()).toEqual(["...", "#..", "..."]);
  await editor.set("Turn cost", 10);
  await expectCost(editor, 13);
  await expect(page.locator("#remarks")).toContainText("no replay");
});

test("what the page has no tool for survives an edit and a link", async ({ editor, page }) => {
  const file = {
    format: "waystar-map",
    version: 2,
    start: [0, 0],
    goals: [[3, 0]],
    rules: { climb_cost: [2, 0] },
    world: { wrap: "x", elevation: [[0, 0, 0, 4]] },
    terrains: ["."],
    cells: [[0, 0, 0, 0]],
  };
  await editor.open(JSON.stringify(file), "hill.json");
  await editor.drag([1, 0]);
  await page.goto(await editor.link());
  await page.locator("#map-name").getByText("shared map").waitFor();
  expect((await expectCost(editor, 9)).world).toMatchObject(file.world);
});

test("a Tiled level opens with its tileset, and with a layer as walls", async ({
  editor,
  page,
}) => {
  const level = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="art/tiles.tsx"/>
    <layer name="ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
    <layer name="fence" width="3" height="2"><data encoding="csv">0,0,0,0,1,0</data></layer></map>`;
  const tileset = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2"><tile id="1">
    <properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;
  await editor.choose("level.tmx", level);
  await expect(editor.notice).toContainText("together with the map");
  const files = Object.entries({ "tiles.tsx": tileset, "level.tmx": level });
  await page
    .locator("#picker")
    .setInputFiles(
      files.map(([name, text]) => ({ name, mimeType: "text/xml", buffer: Buffer.from(text) })),
    );
  await expectCost(editor, 3);
  await editor.press("Read as…");
  await page.getByLabel("Its walls are the layers").fill("fence");
  await editor.press("Read again");
  await expect(editor.judgement).toContainText("No path");
  await editor.open(readFileSync(`${REPOSITORY}/examples/maps/farm.tmx`), "farm.tmx");
  await expect(editor.judgement).toContainText("cheapest");
});

test("agents pass in the corridor, unless its bay is closed", async ({ editor, page }) => {
  await editor.lesson("corridor");
  await expect(editor.fact("Agents")).toHaveText("4");
  await expect(page.locator("#remarks")).toContainText("Agent 1 starts at 0,3");
  await page.keyboard.press(">");
  await expect(page.locator("#remarks")).toContainText("Agent 1 has arrived at 8,3");
  await editor.drag([4, 2]);
  await expect(editor.judgement).toContainText("No plan");
});

import { expect, test } from "./fixtures.js";
import { waystar } from "./programs.js";

const shown = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

test("Find Path plays the search, and then a walker sets out", async ({ editor, page }) => {
  await editor.lesson("by-hand");
  await expect(editor.fact("Cost")).toHaveText("–");
  const speed = page.locator("#grid").getByLabel("Speed");
  await speed.fill("0");
  await editor.press("Find Path");
  await editor.press("Pause");
  await expect(editor.judgement).not.toContainText("cheapest");
  await speed.fill("100");
  await editor.press("Play");
  await expect(editor.fact("Cost")).toHaveText("72");
  await expect(editor.fact("Steps")).toHaveText("6");
  await expect(editor.fact("Time")).toHaveText(/^[\d.]+ [µm]s$/);

  await editor.press("Last step");
  const picture = () => editor.canvas.evaluate((canvas) => canvas.toDataURL());
  const still = await picture();
  const walking = await editor.canvas.evaluate(async (canvas) => {
    document.querySelector("#walk").click();
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
  expect(walking).not.toBe(still);
  await expect.poll(picture).toBe(still);
});

test("steps forward and back show the lists, and say why", async ({ editor, page }) => {
  await editor.lesson("by-hand");
  await page.getByRole("checkbox", { name: "Predict" }).uncheck();
  await editor.press("Step forward");
  await editor.press("Step forward");
  await expect(page.locator("#why")).toHaveText(
    "Cell 2,3 came next because its f = g + h = 10 + 40 = 50 was the lowest of 8 open cells.",
  );
  await expect(page.locator("#effect")).toHaveText("Expanding it opened 3 neighbours.");
  await expect(page.locator("#grid tr.next > *")).toHaveText(["3,3 next", "20", "30", "50"]);
  const colours = async () => [await editor.colourOf([2, 3]), await editor.colourOf([3, 2])];
  expect(await colours()).toEqual(["closed", "open"]);
  await page.mouse.move(...(await editor.places())([3, 2]));
  await expect(page.locator("#readout")).toContainText("open · g 24 · h 34 · f 58 · from 2,3");
  await editor.press("Step back");
  expect(await colours()).toEqual(["open", "floor"]);
});

test("every step agrees with the command's own trace", async ({ editor, page }) => {
  await editor.set("Heuristic", "euclidean");
  await editor.set("Weight of h", 1.5);
  const flags = ["--heuristic=euclidean", "--heuristic-weight=1.5", "--trace", "--json"];
  const { trace } = JSON.parse(waystar("grid", "path", (await editor.save()).path, ...flags));
  const seen = await page.evaluate(async (length) => {
    const [scrub, steps] = [document.querySelector("#grid .scrub"), []];
    for (let step = length - 1; step > 0; step--) {
      scrub.value = step;
      scrub.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
      const texts = document.querySelectorAll(
        "#open-count, #grid .next th, #grid .next td:first-of-type",
      );
      steps.unshift([...texts].map((element) => element.textContent));
    }
    return steps;
  }, trace.length);
  const open = new Set();
  const expected = trace.slice(1).map((next, index) => {
    open.delete(String(trace[index].state));
    for (const { state } of trace[index].generated) open.add(String(state));
    return [`${open.size} cells`, `${next.state} next`, shown(next.g)];
  });
  expect(seen).toEqual(expected);
});

test("every rule reaches the engine", async ({ editor, page }) => {
  for (const [label, value] of [
    ["Diagonal steps", "cut-corners"],
    ["Straight cost", 10],
    ["Diagonal cost", 14],
    ["Agent size", 2],
    ["or radius", 1],
    ["A step pays for", "mean"],
  ]) {
    await editor.set(label, value);
    const { cost } = JSON.parse(waystar("grid", "path", (await editor.save()).path, "--json"));
    await expect(editor.fact("Cost")).toHaveText(shown(cost));
  }
  expect((await editor.save()).file.rules).toMatchObject({
    diagonal: "cut-corners",
    step_costs: [10, 14],
    charge: "mean",
    agent_size: 1,
    agent_radius: 1,
  });
  await editor.open("S....\n....G\n");
  await page.getByLabel("Smooth the path").check();
  await expect(editor.fact("Smoothed cost")).toHaveText(shown(Math.hypot(4, 1)));
  await editor.open("S9G", "toll.txt");
  await editor.set("Algorithm", "jps");
  await expect(editor.judgement).toContainText("“Jump point search” needs one terrain cost");
  await editor.set("Algorithm", "auto");
  await expect(editor.fact("Cost")).toHaveText("10");
});

test("the shortest line at any angle is offered beside the path", async ({ editor, page }) => {
  await editor.open("S.#.G\n..#..\n.....\n");
  await page.getByLabel("Shortest line at any angle").check();
  await expect(editor.fact("Any-angle cost")).toHaveText(shown(1 + 3 * Math.SQRT2));
  expect((await editor.save()).file.settings.any_angle).toBe(true);
  await editor.open("S9G", "toll.txt");
  await page.getByLabel("Shortest line at any angle").check();
  await expect(page.locator("#remarks")).toContainText("terrain of one cost");
});

test("one click compares three searches in step, and a fourth can join", async ({
  editor,
  page,
}) => {
  await editor.press("Compare");
  await expect(page.locator("#panes .pane .title")).toHaveText(["Breadth-first", "Dijkstra", "A*"]);
  await page.locator("#grid .scrub").fill("100");
  await expect(page.locator("#panes .pane dl")).toContainText(Array(3).fill("Expanded100"));
  await editor.press("Add a pane");
  await editor.set("Algorithm", "astar");
  await editor.set("Diagonals in this pane", "never");
  await expect(
    page.locator("#panes .pane dd:first-of-type").filter({ hasText: /^31\.14$/ }),
  ).toHaveCount(2);
  await expect(page.locator("#result-title")).toHaveText("A* · 4 directions");
  await expect(editor.fact("Cost")).toHaveText("37");
  await expect(editor.button("Add a pane")).toBeHidden();
  await editor.press("Stop comparing");
  await expect(page.locator("#panes .pane")).toHaveCount(1);
});

test("each lesson shows what it says", async ({ editor, page }) => {
  const [dearer, cheapest] = [/Not the cheapest: \d+% more/, /is a cheapest path/];
  for (const [name, judgements] of Object.entries({
    "greedy-trap": [dearer, cheapest],
    swamp: [dearer, cheapest, cheapest],
    manhattan: [dearer, cheapest],
    jumps: [cheapest, cheapest],
  })) {
    await editor.lesson(name);
    await editor.press("Last step");
    await expect(page.locator("#panes .pane .judgement")).toHaveText(judgements);
  }
  await editor.lesson("wide-agent");
  await editor.press("Last step");
  await expect(editor.fact("Cost")).toHaveText("22.38");
  await editor.set("Agent size", 1);
  await expect(editor.fact("Cost")).toHaveText("16");
  await editor.set("Agent size", 3);
  await expect(editor.judgement).toContainText("ends as near as it can");
});

test("a large map follows a drag, and is recorded once it is let go", async ({ editor, page }) => {
  const rows = Array(300).fill(".".repeat(300));
  await editor.open([`S${".".repeat(298)}G`, ...rows].join("\n"));
  await editor.hold([299, 0], [200, 200]);
  await expect(editor.fact("Steps")).toHaveText(/^(199|20[01])$/);
  await expect(page.locator("#thinking")).toBeHidden();
  await page.mouse.up();
  await expect(page.locator("#effect")).toHaveText("It is the destination, so the search ends.");
});

test("what a terrain costs comes from the engine", async ({ editor, page }) => {
  // 0 is floor, since the map holds no other number, and the rule names the mud in other letters.
  const costs = [
    { terrain: 1, cost: "wall" },
    { terrain: "MUD", cost: 3 },
  ];
  const rules = { diagonal: "never", step_costs: [1, 2], charge: "enter", costs };
  const file = {
    format: "waystar-map",
    version: 1,
    rules: { ...rules, agent_size: 1, agent_radius: 0 },
    terrains: [0, "mud"],
    cells: [[0, 1, 0]],
  };
  await editor.open(JSON.stringify(file), "zeros.json");
  await expect(page.getByLabel("Cost of 0")).toHaveValue("1");
  await expect(page.getByLabel("Cost of mud")).toHaveValue("3");
  await editor.set("Cost of mud", 6);
  await expect(editor.fact("Cost")).toHaveText("7");
});

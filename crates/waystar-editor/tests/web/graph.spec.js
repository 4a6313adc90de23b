import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./fixtures.js";
import { REPOSITORY, waystar } from "./programs.js";

const example = (name) => path.join(REPOSITORY, "examples/graphs", name);
const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");

test.beforeEach(async ({ editor }) => {
  await editor.page.getByRole("tab", { name: "Graph" }).click();
  await editor.settled();
});

/** Where a point of the usual sheet is in the window. */
async function place(page, [x, y]) {
  const box = await page.locator("#graph canvas").boundingBox();
  const scale = Math.min((box.width - 20) / 14, (box.height - 20) / 8);
  return [box.x + box.width / 2 + (x - 7) * scale, box.y + box.height / 2 - (y - 4) * scale];
}

async function click(editor, point) {
  await editor.page.mouse.click(...(await place(editor.page, point)));
  await editor.settled();
}

async function drag(editor, from, to) {
  const { mouse } = editor.page;
  await mouse.move(...(await place(editor.page, from)));
  await mouse.down();
  await mouse.move(...(await place(editor.page, to)));
  await mouse.up();
  await editor.settled();
}

async function open(editor, text, name) {
  await editor.choose(name, text);
  await editor.page.locator("#graph-name").getByText(name).waitFor();
  await editor.settled();
}

test("the exercise is predicted node by node, and fills its table", async ({ editor, page }) => {
  const quiz = page.locator("#graph .quiz");
  await click(editor, [1, 4]);
  await expect(page.locator("#steps tr:last-child td").nth(1)).toHaveText("A (3+6=9), B (2+6=8)");
  await click(editor, [4.5, 6.5]);
  await expect(quiz).toContainText(/Not A: .*9 is not the lowest/);
  for (const node of [
    [4, 1.5],
    [4.5, 6.5],
    [8, 4],
    [13, 4],
  ])
    await click(editor, node);
  await expect(quiz).toContainText("4 of 5 right");
  await expect(editor.fact("Cost")).toHaveText("10");
  await expect(page.locator("#steps tbody tr").nth(3).locator("td")).toHaveText([
    "A, from S",
    "D (5+4=9), E (6+5=11), C (7+4=11)",
    "S, B, A",
  ]);
});

test("an h that is too high is shown with what it costs, and can be mended", async ({
  editor,
  page,
}) => {
  await page.getByLabel("Lesson").selectOption("misleading");
  await expect(page.locator("#graph-remarks")).toContainText(
    "h is too high at A: it says 12, but the cheapest way from there costs 6.",
  );
  await editor.press("Last step");
  await expect(page.locator("#graph-judgement")).toHaveText(
    "Not the cheapest: 50% more. The cheapest costs 8, but h is too high at A.",
  );
  await click(editor, [5, 6.5]);
  await page.keyboard.type("6\n");
  await expect(editor.fact("Cost")).toHaveText("8");
  await expect(page.locator("#graph-remarks")).toBeEmpty();
});

test("an inconsistent h reopens nodes", async ({ editor, page }) => {
  await open(editor, "from,to,cost\nS,A,1\nS,B,3\nA,B,1\nB,G,5\n", "again.csv");
  await editor.choose("h.csv", "id,h\nS,0\nA,5\nB,0\nG,0\n");
  await expect(page.locator("#graph-remarks p")).toHaveText([
    "h is inconsistent from A to B: it falls by 5 along an edge that costs 1.",
    "That costs 1 extra expansion, of nodes that were reopened.",
  ]);
  await expect(editor.fact("Cost")).toHaveText("7");
});

test("a graph is drawn with the mouse, kept over a reload, and undone", async ({
  editor,
  page,
}) => {
  await editor.press("Clear");
  await click(editor, [5, 6]);
  await drag(editor, [5, 6], [5, 7]);
  await editor.tool("Join");
  await drag(editor, [1, 4], [5, 7]);
  await expect(page.locator("#prompt input")).toHaveValue("5");
  await click(editor, [5, 7]);
  await click(editor, [13, 4]);
  await page.keyboard.type("2.5\n");
  await expect(editor.fact("Cost")).toHaveText("7.5");
  await editor.set("Heuristic", "euclidean");
  await expect(page.locator("#graph-remarks")).toContainText("h is too high at S: it says 12");
  await editor.tool("Erase");
  await click(editor, [5, 7]);
  await expect(page.locator("#graph-judgement")).toContainText("No path");
  await page.reload();
  await editor.settled();
  await editor.press("Undo");
  await expect(editor.fact("Cost")).toHaveText("7.5");
});

test("the keyboard alone places, joins and weighs", async ({ editor, page }) => {
  await editor.press("Clear");
  await page.mouse.move(0, 0);
  await page.locator("#graph canvas").focus();
  const keys =
    "Control+ArrowRight Space j Space Control+ArrowLeft Space 3 Enter Control+ArrowRight d Space";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(editor.fact("Cost")).toHaveText("3");
  await expect(page.locator("#graph-readout")).toContainText("Node A at 6,4 · destination");
});

test("the command reads a saved graph, and the page reads it back whole", async ({
  editor,
  page,
}) => {
  await page.getByLabel("Lesson").selectOption("misleading");
  for (const [node, name] of [
    [2, '<b>"a", b</b>'],
    [3, "=1+1"],
    [4, "07"],
    [5, "#d; e"],
  ])
    await editor.set(`Name of node ${node}`, name);
  await editor.set("Name of node 3", "S");
  await expect(editor.notice).toContainText("Another node is called S.");
  const [graph, nodes] = [
    await editor.download(),
    await editor.download(() => editor.button("Save a table of the nodes").click()),
  ];
  expect(graph.text).toContain("\nS,'=1+1,3,Undirected\n");
  const cost = (...flags) =>
    JSON.parse(waystar("graph", "path", graph.path, "--json", ...flags)).cost;
  expect(cost("--from=G", "--to=S", `--coordinates=${nodes.path}`)).toBe(8);
  expect(cost("--from=S", "--to=G", `--estimates=${nodes.path}`)).toBe(12);
  await editor.press("Clear");
  await page.getByRole("tab", { name: "Grid" }).click();
  await open(editor, graph.text, "again.csv");
  expect((await editor.download()).text).toBe(graph.text);
  await expect(page.locator("#steps b")).toHaveCount(0);
});

test("a link carries a graph that has no edge yet", async ({ editor, page }) => {
  await editor.press("Clear");
  await click(editor, [7, 7]);
  const [link, { text }] = [await editor.link(), await editor.download()];
  await editor.press("Clear");
  await page.goto(link);
  await expect(page.locator("#graph-name")).toHaveText("shared graph");
  expect((await editor.download()).text).toBe(text);
});

test("an edge list opens with its table of places", async ({ editor, page }) => {
  await page.locator("#picker").setInputFiles([example("towns.csv"), example("roads.csv")]);
  await expect(editor.notice).toContainText(/13 nodes, 20 edges.*places from towns.csv/);
  await page.getByLabel("Edges are one-way").uncheck();
  const last = await page.getByLabel("Name of node 13").inputValue();
  const flags = ["--undirected", "--json", "--from=Ashby", `--to=${last}`];
  const { cost } = JSON.parse(waystar("graph", "path", example("roads.csv"), ...flags));
  await expect(editor.fact("Cost")).toHaveText(String(cost));
});

test("a bad file says what is wrong, and changes nothing", async ({ editor, page }) => {
  const chain = Array.from({ length: 300 }, (_, node) => `${node} ${node + 1} 1\n`).join("");
  for (const [text, message] of [
    ["from,to,cost\na,b,-1\n", /^bad: line 2/],
    [chain, /301 nodes.*at most 200/],
    ["id,h\nS,1\nA,2\n", /^bad: .*\bB\b/],
    ["# waystar-graph 2 x\n", /version 2/],
    ["# waystar-graph 1 %7B\n", /first line is damaged/],
  ]) {
    await editor.choose("bad", text);
    await expect(editor.notice).toHaveText(message);
  }
  await expect(page.locator("#graph-name")).toHaveText("exercise");
});

// These two are what version 1 wrote. They must open for good, so never write them again.
test("a version 1 file and link open", async ({ editor, page, server }) => {
  for (const act of [
    () => open(editor, stored("graph-v1.csv"), "first.csv"),
    () => page.goto(server.address + stored("graph-link-v1.txt").trim()),
  ]) {
    await editor.press("Clear");
    await act();
    await expect(page.locator("#graph .lesson")).toContainText("An estimate that misleads");
    await editor.press("Last step");
    await expect(editor.fact("Cost")).toHaveText("12");
  }
});

// Figures must mean what they seem to.

import { expect, test } from "./fixtures.js";
import { waystar } from "./programs.js";

const WALLED_IN = "S..9..#.\n...9..#G\n......#.\n";

test("a flood that was only recorded is given no time", async ({ editor, page }) => {
  await editor.open(WALLED_IN);
  await expect(editor.fact("Expanded")).toHaveText("18");
  await expect(editor.fact("Time")).toHaveText("–");
  await expect(page.locator("#remarks")).toContainText("needs no search");
});

test("a recording that is cut off says so", async ({ editor, page }) => {
  test.slow();
  const rows = Array(1030).fill(".".repeat(1030));
  await editor.open([`S${".".repeat(1027)}#G`, `${".".repeat(1028)}##`, ...rows].join("\n"));
  await expect(page.locator("#effect")).toHaveText("The recording ends here; the search went on.");
  await expect(editor.fact("Expanded")).toHaveText("over 1,048,576");
});

test("going nearest names the cell that h is measured to, and flags a dearer pane", async ({
  editor,
  page,
}) => {
  await editor.open(WALLED_IN);
  await page.getByLabel("If cut off, go nearest").check();
  await expect(page.locator("#remarks")).toContainText("h is measured to 5,1");
  await editor.press("Compare");
  await editor.press("Last step");
  const verdicts = [/Incomplete, and \d+% dearer/, "No complete path.", "No complete path."];
  await expect(page.locator("#panes .judgement")).toHaveText(verdicts);
});

test("a smoothed cost is not passed off as comparable", async ({ editor, page }) => {
  await editor.open("S..\n...\n..G\n");
  await page.getByLabel("Smooth the path").check();
  await editor.set("Diagonal cost", 1);
  await expect(editor.fact("Cost")).toHaveText("2");
  await expect(editor.fact("Smoothed, by length")).toHaveText("2.83");
  await expect(page.locator("#remarks")).toContainText("a line costs 1.41 and a step 1.");
});

test("saving names the flags with which the command finds the page's cost", async ({
  editor,
  page,
}) => {
  await editor.open(WALLED_IN);
  await page.getByLabel("If cut off, go nearest").check();
  await editor.press("Add a pane");
  await editor.set("Diagonals in this pane", "never");
  const { path } = await editor.save();
  await expect(editor.notice).toContainText("also needs --diagonal never --nearest");
  let printed;
  try {
    waystar("grid", "path", path, "--json", "--diagonal", "never", "--nearest");
  } catch (partial) {
    printed = partial.stdout;
  }
  await expect(editor.fact("Cost")).toHaveText(String(JSON.parse(printed).cost));
});

test("a generated map has ends that a sized agent can go between", async ({ editor, page }) => {
  await editor.set("Agent size", 2);
  for (const [button, name] of Object.entries({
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

test("arrows show the way from every cell", async ({ editor, page }) => {
  await editor.open("S#G\n...\n");
  await page.getByLabel("Arrows from every cell").check();
  await editor.settled();
  const place = await editor.places();
  for (const [cell, next] of [
    [[0, 0], "0,1"],
    [[1, 1], "2,1"],
  ]) {
    await page.mouse.move(...place(cell));
    await expect(page.locator("#readout")).toContainText(`arrow to ${next}`);
  }
});

test("the student predicts each cell, and is told why", async ({ editor, page }) => {
  await editor.lesson("by-hand");
  const [quiz, art] = [page.locator("#grid .quiz"), await editor.art()];
  await editor.drag([1, 3]);
  await expect(quiz).toContainText("Right, 1,3: it is the start.");
  await expect(page.locator("#estimate")).toHaveText(
    "Its h ignores walls: 6,3 is 0 diagonal and 5 straight steps away, and 0 × 14 + 5 × 10 = 50.",
  );
  await expect(page.locator("#open-list")).not.toContainText("next");
  for (const [cell, reply] of [
    [[7, 0], "it is not on the open list"],
    [[1, 3], "it is closed"],
    [[0, 3], /10\s\+\s60\s=\s70 is not the lowest/],
  ]) {
    await editor.drag(cell);
    await expect(quiz).toContainText(reply);
  }
  await page.locator("#open-list").getByRole("button", { name: "2,3" }).press("Enter");
  await expect(quiz).toContainText(/Right, 2,3.*1 of 2 right/);
  await expect(page.locator("#open-list :focus")).toHaveCount(1);
  expect(await editor.art()).toEqual(art);
});

// Times the editor in Chromium, and checks the costs that it shows against the command:
//   WAYSTAR=target/release/waystar node bench/editor.js

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { Editor } from "../crates/waystar-editor/tests/web/editor.js";
import {
  LAUNCH_OPTIONS,
  startServer,
  waystar,
} from "../crates/waystar-editor/tests/web/programs.js";

const MOVES = 40;
const DRAG_TARGET_MILLISECONDS = 25;

const folder = mkdtempSync(path.join(tmpdir(), "waystar-"));
const [server, browser] = await Promise.all([startServer(), chromium.launch(LAUNCH_OPTIONS)]);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
const editor = new Editor(page);
try {
  await editor.visit(server.address);
  console.log(`Dragging the destination, 512×512 (target: ${DRAG_TARGET_MILLISECONDS} ms)\n`);
  console.log("| map | median ms | 95th percentile | longest |\n|---|--:|--:|--:|");
  for (const kind of ["maze", "rooms", "random", "terrain"]) await drag(kind);
  console.log("\nReplaying Dijkstra, 1024×1024: ms between frames, as median / longest\n");
  console.log(
    "| map | steps | ready after ms | loading | playing | scrubbing |\n|---|--:|--:|--:|--:|--:|",
  );
  for (const kind of ["maze", "terrain"]) await replay(kind);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
}

function percentile(times, share) {
  return Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
}

async function open(kind, side) {
  const art = waystar("grid", "generate", kind, `--width=${side}`, `--height=${side}`, "--seed=1");
  const file = path.join(folder, `${kind}-${side}.txt`);
  writeFileSync(file, art);
  await editor.open(art, path.basename(file));
  return { file, rows: art.trimEnd().split("\n") };
}

async function checkCost(file, ...flags) {
  const { cost } = JSON.parse(waystar("grid", "path", file, "--json", ...flags));
  const shown = Number((await editor.fact("Cost").textContent()).replaceAll(",", ""));
  if (!(Math.abs(shown - cost) < 0.01)) throw new Error(`${file}: ${shown} is shown for ${cost}`);
}

/** From the pointer's event to the end of the frame that draws the new path. */
async function drag(kind) {
  const { file, rows } = await open(kind, 512);
  const y = rows.findIndex((row) => row.includes("G"));
  const [goal, place] = [[rows[y].indexOf("G"), y], await editor.places()];
  await editor.hold(goal);
  const times = [];
  let target;
  for (let move = 0; times.length < MOVES; move++) {
    // Far cells, which make the search cover most of the map.
    const cell = [400 + ((move * 37) % 110), 400 + ((move * 53) % 110)];
    if (rows[cell[1]][cell[0]] === "#") continue;
    target = cell;
    await page.evaluate(() => {
      window.timing = new Promise((done) => {
        let began;
        addEventListener("pointermove", (event) => (began = event.timeStamp), { once: true });
        const observer = new MutationObserver(() => {
          observer.disconnect();
          setTimeout(() => done(performance.now() - began));
        });
        observer.observe(document.querySelector("#facts"), { childList: true });
      });
    });
    await page.mouse.move(...place(cell));
    times.push(await page.evaluate(() => window.timing));
  }
  const isReachable = !(await editor.judgement.textContent()).startsWith("No path");
  if (isReachable) await checkCost(file, `--to=${target}`);
  await page.mouse.up();
  await editor.settled();
  console.log(
    `| ${kind} | ${[0.5, 0.95, 1].map((share) => percentile(times, share)).join(" | ")} |`,
  );
}

async function replay(kind) {
  await editor.set("Algorithm", "auto");
  const { file } = await open(kind, 1024);
  await editor.set("Algorithm", "auto");
  const began = performance.now();
  const loading = await framesDuring(() => editor.set("Algorithm", "dijkstra"));
  const ready = Math.round(performance.now() - began);
  await checkCost(file);
  const playing = await framesDuring(async () => {
    await editor.press("Find Path");
    await editor.button("Play").waitFor();
  });
  const scrubbing = await framesDuring(() =>
    page.locator("#grid .scrub").evaluate(async (scrub) => {
      for (let jump = 1; jump <= 60; jump++) {
        scrub.value = Math.floor(((jump * 0.618) % 1) * scrub.max);
        scrub.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
      }
    }),
  );
  const steps = (await editor.position.textContent()).split(" ").at(-1);
  console.log(`| ${kind} | ${steps} | ${ready} | ${loading} | ${playing} | ${scrubbing} |`);
}

async function framesDuring(action) {
  await page.evaluate(() => {
    const times = (window.frameTimes = []);
    const note = () => {
      times.push(performance.now());
      if (window.frameTimes === times) requestAnimationFrame(note);
    };
    note();
  });
  await action();
  const times = await page.evaluate(() => window.frameTimes);
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  return `${percentile(gaps, 0.5)} / ${percentile(gaps, 1)}`;
}

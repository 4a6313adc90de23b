// The page, handled as a user would.

import { readFile } from "node:fs/promises";

export class Editor {
  constructor(page) {
    this.page = page;
    this.canvas = page.locator(".pane canvas").first();
    this.judgement = page.locator("#judgement");
    this.notice = page.locator("#notice-text");
    this.position = page.locator("#grid .position");
  }

  async visit(address) {
    await this.page.goto(address);
    await this.settled();
  }

  /** Waits until the engine's last answer is drawn. */
  async settled() {
    await this.page
      .locator("body[aria-busy=false]:has(#grid[aria-busy=false]) #graph[aria-busy=false]")
      .waitFor({ state: "attached" });
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  tool(name) {
    return this.page.getByRole("radio", { name }).check();
  }

  /** Types in a field, or chooses from a list, of the tab that is shown. */
  async set(label, value) {
    const input = this.page.getByLabel(label).filter({ visible: true });
    if (await input.evaluate((element) => element.tagName === "SELECT")) {
      await input.selectOption(value);
    } else {
      await input.fill(String(value));
      await input.press("Enter");
    }
    await this.settled();
  }

  fact(name) {
    return this.page.locator(`.facts:visible div:has(dt:text-is("${name}")) dd`);
  }

  choose(name, content) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    return this.page.locator("#picker").setInputFiles(file);
  }

  async open(content, name = "map.txt") {
    await this.choose(name, content);
    await this.page.locator("#map-name").getByText(name, { exact: true }).waitFor();
    await this.settled();
  }

  async lesson(name) {
    await this.page.getByLabel("Lesson").selectOption(name);
    await this.page.locator("#map-name").getByText(name).waitFor();
    await this.settled();
  }

  /** Gives the path, name and text of the file that `act` has the page save. */
  async download(act = () => this.button("Save").click()) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = await download.path();
    return { path, name: download.suggestedFilename(), text: await readFile(path, "utf8") };
  }

  /** Saves the map, and also gives its file's content. */
  async save() {
    const saved = await this.download();
    return { ...saved, file: JSON.parse(saved.text) };
  }

  async link() {
    await this.press("Share");
    const field = this.page.getByLabel("Link", { exact: true });
    await field.waitFor();
    const link = await field.inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** Another tab of the same browser. `prepare` is given its page first. */
  async newTab(prepare = () => {}) {
    const other = new Editor(await this.page.context().newPage());
    await prepare(other.page);
    await other.visit(this.page.url());
    return other;
  }

  /** The map as rows of its terrains' names. */
  async art() {
    const { cells, terrains } = (await this.save()).file;
    return cells.map((row) => row.map((code) => terrains[code]).join(""));
  }

  /** Gives a function from a cell to its place in the window, while the whole map is in view. */
  async places() {
    const box = await this.canvas.boundingBox();
    const [width, height] = await Promise.all(
      ["width", "height"].map((name) =>
        this.page.locator(`[name=${name}]`).inputValue().then(Number),
      ),
    );
    const ruler = String(height - 1).length * 6.5 + 8;
    const scale = Math.min((box.width - 2 * ruler) / width, (box.height - 36) / height, 140);
    return ([x, y]) => [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
  }

  /** Presses on the first cell and jumps to each of the others, without letting go. */
  async hold(first, ...others) {
    const place = await this.places();
    await this.page.mouse.move(...place(first));
    await this.page.mouse.down();
    for (const cell of others) await this.page.mouse.move(...place(cell));
  }

  async drag(...cells) {
    await this.hold(...cells);
    await this.page.mouse.up();
    await this.settled();
  }

  /** The colour near a cell's left edge, as the name of the style that it comes from. */
  async colourOf([x, y]) {
    const place = (await this.places())([x - 0.36, y - 0.12]);
    return this.canvas.evaluate((canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const { data } = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1);
      const colour = `#${[...data.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      const style = getComputedStyle(canvas);
      return ["floor", "wall", "open", "closed"].find(
        (name) => style.getPropertyValue(`--${name}`) === colour,
      );
    }, place);
  }
}

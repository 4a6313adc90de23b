// Each test has a server of its own, and fails if the page faults or calls on anything else.

import { test as base, expect } from "@playwright/test";
import { Editor } from "./editor.js";
import { PLAYGROUND, serveFolder, startServer } from "./programs.js";

export { expect };

export const test = base.extend({
  /** The map for `waystar ui` to start with. */
  map: ["", { option: true }],

  isPlayground: [false, { option: true }],

  server: async ({ map, isPlayground }, use) => {
    base.skip(isPlayground && map !== "", "only the command is given a map");
    const server = await (isPlayground
      ? serveFolder(PLAYGROUND)
      : startServer(...(map ? [map] : [])));
    await use(server);
    await server.stop();
  },

  editor: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on(
      "request",
      (request) => request.url().includes(server.address) || faults.push(request.url()),
    );
    const editor = new Editor(page);
    await editor.visit(server.address);
    await use(editor);
    expect(faults).toEqual([]);
  },
});

// Takes docs/images/editor.png. Run `cargo build` first.

import path from "node:path";
import { chromium } from "@playwright/test";
import { Editor } from "../crates/waystar-editor/tests/web/editor.js";
import {
  LAUNCH_OPTIONS,
  REPOSITORY,
  startServer,
} from "../crates/waystar-editor/tests/web/programs.js";

const [server, browser] = await Promise.all([startServer(), chromium.launch(LAUNCH_OPTIONS)]);
try {
  const page = await browser.newPage({
    viewport: { width: 1400, height: 830 },
    deviceScaleFactor: 1.5,
  });
  const editor = new Editor(page);
  await editor.visit(server.address);
  await page.screenshot({ path: path.join(REPOSITORY, "docs/images/editor.png") });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

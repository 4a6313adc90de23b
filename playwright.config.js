import { LAUNCH_OPTIONS } from "./crates/waystar-editor/tests/web/programs.js";

export default {
  testDir: "crates/waystar-editor/tests/web",
  outputDir: "target/playwright",
  reporter: "list",
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1366, height: 768 }, launchOptions: LAUNCH_OPTIONS },
};

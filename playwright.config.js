import { LAUNCH_OPTIONS } from "./crates/waystar-editor/tests/web/programs.js";

const EDITOR = "crates/waystar-editor/tests/web";

export default {
  projects: [
    { name: "command", testDir: EDITOR },
    {
      name: "playground",
      testDir: EDITOR,
      use: { isPlayground: true },
      grepInvert: /@server|server\.spec/,
    },
    { name: "package", testDir: "crates/waystar-js/tests", testMatch: "*.spec.js" },
  ],
  outputDir: "target/playwright",
  reporter: "list",
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1366, height: 768 }, launchOptions: LAUNCH_OPTIONS },
};

// Tells scripts/checks/web, by its exit status, whether the tests will find a browser.

import { LAUNCH_OPTIONS } from "./programs.js";

process.exitCode = LAUNCH_OPTIONS.executablePath ? 0 : 1;

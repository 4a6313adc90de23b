// The editor's engine, off the page's thread.

import { call } from "./bridge.js";

onmessage = ({ data }) => {
  try {
    const { buffer } = call("editor.answer", data);
    postMessage(buffer, { transfer: [buffer] });
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
};

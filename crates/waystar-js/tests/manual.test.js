// Runs the manual's JavaScript, and holds the package's names to `api/javascript.txt`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as waystar from "waystar";

const ROOT = new URL("../../../", import.meta.url);

for (const page of readdirSync(new URL("docs", ROOT)).filter((name) => name.endsWith(".md"))) {
  const text = readFileSync(new URL(`docs/${page}`, ROOT), "utf8");
  for (const [number, [, code]] of [...text.matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    test(`block ${number + 1} of ${page} prints what its comments say`, () => {
      const printed = execFileSync(process.execPath, ["--input-type=module"], {
        input: code,
        cwd: ROOT,
      });
      const promised = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(
        ([, line]) => `${line}\n`,
      );
      assert.equal(String(printed), promised.join(""));
    });
  }
}

test("the API is that of the snapshot", () => {
  const own = (object) =>
    Object.getOwnPropertyNames(object).filter(
      (it) => !/^(constructor|length|name|prototype)$/.test(it),
    );
  const members = (object) =>
    object === Object.prototype || object === Error.prototype || !object
      ? []
      : [...own(object), ...members(Object.getPrototypeOf(object))];
  const names = Object.entries(waystar).flatMap(([name, it]) => [
    name,
    ...own(it).map((member) => `${name}.${member}`),
    ...members(it.prototype).map((member) => `${name}#${member}`),
  ]);
  const [snapshot, found] = [new URL("api/javascript.txt", ROOT), `${names.sort().join("\n")}\n`];
  if (process.env.WAYSTAR_UPDATE) writeFileSync(snapshot, found);
  assert.equal(found, readFileSync(snapshot, "utf8"));
});

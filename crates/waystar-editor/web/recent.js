// The list of all the work that this browser has kept.

import { find, make } from "./dom.js";
import { contentOf, listKept } from "./keep.js";
import { notify, report } from "./notice.js";

/** @import {Kept, Kind} from "./keep.js" */

const KINDS = { grid: "Grid", graph: "Graph", puzzle: "Puzzle" };
const times = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {(kind: Kind, state: any) => void} resume */
export function startRecent(resume) {
  const dialog = find("#recent-dialog", HTMLDialogElement);

  /** @param {Kept} record */
  async function open(record) {
    const content = await contentOf(record);
    dialog.close();
    if (content) resume(record.kind, content.state ?? content);
    else notify("That work is no longer kept.", "error");
  }

  /** @param {Kept} record */
  function entry(record) {
    const { kind, title, changed, isOwn, isOpen } = record;
    const where = isOwn ? ", in this tab" : isOpen ? ", in another tab" : "";
    const button = make(
      "button",
      { onclick: () => open(record).catch(report), disabled: isOwn },
      make("span", {}, `${KINDS[kind]}: ${title}`),
      make("small", {}, times.format(changed) + where),
    );
    return make("li", {}, button);
  }

  find("#recent").onclick = async () => {
    const kinds = /** @type {Kind[]} */ (Object.keys(KINDS));
    const records = (await Promise.all(kinds.map(listKept))).flat().filter((it) => it.changed > 0);
    records.sort((one, other) => other.changed - one.changed);
    find("#recent-list").replaceChildren(...records.map(entry));
    find("#recent-none").hidden = records.length > 0;
    dialog.showModal();
  };
}

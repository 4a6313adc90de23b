// Keeps work in the browser, so that neither a reload nor a closed tab loses it.
//
// Each browser tab has a record of its own for each kind of work, and beside it a small label
// that says what it is and when it was last changed.

import { notify } from "./notice.js";

/** @typedef {"grid" | "graph" | "puzzle"} Kind */
/** @typedef {{title: string, changed: number}} Label `changed` is 0 for work that was only shown. */
/** @typedef {Label & {kind: Kind, tab: number, isOwn: boolean, isOpen: boolean}} Kept */

/** How many records of closed tabs are kept, of each kind. */
const MOST_RECORDS = 16;
const STORE = "work";

const inherited = Number(sessionStorage.getItem("tab") ?? NaN);
// A duplicated tab inherits the number of its original, which is still using it.
let tab = inherited;
while (!tab || !(await claim(tab))) tab = Date.now() + Math.random();
sessionStorage.setItem("tab", String(tab));

const opening = indexedDB.open("waystar", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
const database = await outcome(opening).catch(warn);

/** Takes a lock that the browser frees when the tab closes, unless another tab holds it.
 * @param {number} number
 * @returns {Promise<boolean>}
 */
function claim(number) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks
      .request(`tab ${number}`, { ifAvailable: true }, hold)
      .catch(() => resolve(true));
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function warn() {
  notify("This browser cannot keep your work over a reload. Save it to a file.", "note");
}

/** @param {Kind} kind @param {unknown} value @param {Label} label */
export function keep(kind, value, label) {
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  transaction.onabort = warn;
  transaction.objectStore(STORE).put(value, [kind, tab]);
  transaction.objectStore(STORE).put(label, ["label", kind, tab]);
  transaction.commit();
}

/** Every tab's work of one kind, the last changed first. @param {Kind} kind */
export async function listKept(kind) {
  if (!database) return [];
  const { held = [] } = await navigator.locks.query();
  const store = database.transaction(STORE).objectStore(STORE);
  const keys = await outcome(store.getAllKeys(IDBKeyRange.bound([kind, 0], [kind, Infinity])));
  const records = /** @type {[Kind, number][]} */ (keys).map(async ([, number]) => {
    /** Records without a label are numbered by the time at which their tab was opened.
     * @type {Label} */
    const label = (await outcome(store.get(["label", kind, number]))) ?? {
      title: "Earlier work",
      changed: number,
    };
    const isOpen = held.some(({ name }) => name === `tab ${number}`);
    return { ...label, kind, tab: number, isOwn: number === tab, isOpen };
  });
  return (await Promise.all(records)).sort((one, other) => other.changed - one.changed);
}

/** @param {Kept} record @returns {Promise<any>} */
export async function contentOf({ kind, tab }) {
  return database && outcome(database.transaction(STORE).objectStore(STORE).get([kind, tab]));
}

/**
 * What this tab kept, or its original; or else the work that was changed last.
 * @param {Kind} kind
 * @returns {Promise<Kept & {value: any, isInherited: boolean} | undefined>}
 */
export async function recall(kind) {
  const records = await listKept(kind);
  const chosen = records.find((it) => it.tab === inherited) ?? records.find((it) => it.changed > 0);
  const value = chosen && (await contentOf(chosen));
  const closed = records.filter((it) => !it.isOpen);
  const stale = closed.filter((it, place) => it.changed === 0 || place >= MOST_RECORDS);
  const store = database?.transaction(STORE, "readwrite").objectStore(STORE);
  for (const old of stale) {
    store?.delete([kind, old.tab]);
    store?.delete(["label", kind, old.tab]);
  }
  return value && chosen && { ...chosen, value, isInherited: chosen.tab === inherited };
}

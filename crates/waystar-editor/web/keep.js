// Keeps work in the browser, so that a reload loses nothing. Each tab has its own.

import { notify } from "./notice.js";

const MOST_RECORDS = 16;
const STORE = "work";

// Tabs are named by the time of their opening, so that the keys sort by age.
const tab = Number(sessionStorage.getItem("tab") ?? Date.now());
sessionStorage.setItem("tab", String(tab));

const opening = indexedDB.open("waystar", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
const database = await outcome(opening).catch(warn);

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

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  transaction.onabort = warn;
  transaction.objectStore(STORE).put(value, [name, tab]);
  transaction.commit();
}

/**
 * What this tab kept under `name`, or else what the newest other tab did.
 * @param {string} name
 * @returns {Promise<{value: any, isOwn: boolean} | undefined>}
 */
export async function recall(name) {
  if (!database) return undefined;
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const keys = await outcome(store.getAllKeys(IDBKeyRange.bound([name, 0], [name, Infinity])));
  const own = keys.find((key) => indexedDB.cmp(key, [name, tab]) === 0);
  const key = own ?? keys.at(-1);
  if (!key) return undefined;
  for (const old of keys.slice(0, -MOST_RECORDS)) if (old !== key) store.delete(old);
  return { value: await outcome(store.get(key)), isOwn: key === own };
}

// Keeps things over a reload, and says so when the browser will not.
//
// Each is kept twice. The tab's own copy comes first, so two tabs keep their own texts. The copy
// that tabs share is where a new tab starts from.

import { notify, withdraw } from "./notices.js";

/** A static host may have other people's pages on the same origin. */
export const PREFIX = "puzzleworks.";

/** Longer texts stay with their tab, to leave room for Sokoban progress. In characters. */
const LONGEST_SHARED = 500_000;

const FULL = "The browser's storage is full, so a reload may lose your latest work.";
const BLOCKED = "The browser blocks storage for this page, so a reload will lose your work.";
const ADVICE = "Copy any text that you need, and export your Sokoban progress.";

/** @type {Set<string>} What could not be stored when it was last tried. */
const unstored = new Set();

/**
 * Even naming `localStorage` throws where it is blocked, so every use goes through here.
 * @param {string} subject
 * @param {() => void} use
 * @returns {boolean} Whether it worked.
 */
export function tryStorage(subject, use) {
  try {
    use();
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    unstored.add(subject);
    notify("storage", `${isFull ? FULL : BLOCKED} ${ADVICE}`);
    return false;
  }
  unstored.delete(subject);
  if (unstored.size === 0) withdraw("storage");
  return true;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function keep(name, text) {
  tryStorage(`${name} in this tab`, () => sessionStorage.setItem(PREFIX + name, text));
  tryStorage(name, () => {
    if (text.length <= LONGEST_SHARED) localStorage.setItem(PREFIX + name, text);
    else localStorage.removeItem(PREFIX + name);
  });
}

/**
 * @param {string} name
 * @returns {string | null}
 */
export function recall(name) {
  /** @type {string | null} */
  let text = null;
  tryStorage(name, () => {
    text = sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name);
    // From now on it is this tab's own, whatever another tab does.
    if (text !== null) sessionStorage.setItem(PREFIX + name, text);
  });
  return text;
}

/**
 * @param {string} name
 * @param {object} record
 */
export function keepRecord(name, record) {
  keep(name, JSON.stringify(record));
}

/**
 * @template {Record<string, string | number | boolean>} T
 * @param {string} name
 * @param {T} defaults Stand in for each field that is missing or of the wrong type.
 * @returns {T}
 */
export function recallRecord(name, defaults) {
  return withDefaults(recallJson(name), defaults);
}

/**
 * @template {Record<string, string | number | boolean>} T
 * @param {string} name Of a list of records.
 * @param {T} defaults As for `recallRecord`.
 * @returns {T[]}
 */
export function recallRecords(name, defaults) {
  const stored = recallJson(name);
  return Array.isArray(stored) ? stored.map((record) => withDefaults(record, defaults)) : [];
}

/** @param {string} name */
function recallJson(name) {
  try {
    return JSON.parse(recall(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template {Record<string, string | number | boolean>} T
 * @param {any} stored
 * @param {T} defaults
 * @returns {T}
 */
function withDefaults(stored, defaults) {
  const fields = Object.entries(defaults).map(([field, usual]) => [
    field,
    typeof stored?.[field] === typeof usual ? stored[field] : usual,
  ]);
  return Object.fromEntries(fields);
}

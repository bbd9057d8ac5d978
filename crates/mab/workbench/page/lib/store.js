// The user's work, kept by the browser. A new layout of the values needs a new prefix.
// A key with a dot is in a group that all tabs share. Of any other, each tab also keeps its own value.

import { notify } from "../widgets/notice.js";

const PREFIX = "mab.1.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback also gives the fields that the stored object lacks
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    const value = JSON.parse(
      sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "null",
    );
    if (value === null || typeof value !== typeof fallback) return fallback;
    return typeof value === "object" && !Array.isArray(value) ? { ...fallback, ...value } : value;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value nothing, to forget it */
export function save(key, value) {
  try {
    for (const storage of key.includes(".") ? [localStorage] : [sessionStorage, localStorage]) {
      if (value === undefined) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, JSON.stringify(value));
    }
  } catch {
    notify("The browser has no room to keep your work. Save it to a file.");
  }
}

/** The rest of each key that begins with `group`. @param {string} group */
export function names(group) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + group));
    return keys.map((key) => key.slice(PREFIX.length + group.length)).sort();
  } catch {
    return [];
  }
}

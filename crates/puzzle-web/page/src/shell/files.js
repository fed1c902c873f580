// Files that the user opens, drops or saves.

import { create } from "./dom.js";

export const MEBIBYTE = 2 ** 20;

/** @param {(file: File) => void} onFile Not called if the user chooses none. */
export function chooseFile(onFile) {
  const chooser = Object.assign(create("input"), { type: "file" });
  chooser.onchange = () => chooser.files?.[0] && onFile(chooser.files[0]);
  chooser.click();
}

/**
 * @param {HTMLElement} target Of several targets that are nested, the innermost gets the file.
 * @param {(file: File) => void} onFile
 */
export function acceptDrops(target, onFile) {
  target.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return;
    event.preventDefault();
    target.classList.add("is-drop-target");
  };
  target.ondragleave = () => target.classList.remove("is-drop-target");
  target.ondrop = (event) => {
    target.classList.remove("is-drop-target");
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    onFile(file);
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(create("a"), { href, download: name }).click();
}

/**
 * @param {File} file
 * @param {number} limit In bytes.
 * @returns {Promise<Uint8Array>}
 */
export async function readFile(file, limit) {
  if (file.size > limit) {
    throw new Error(`it is larger than the limit of ${limit / MEBIBYTE} MiB`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

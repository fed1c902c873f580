// The game's keys and buttons.

import { byId } from "../shell/dom.js";

/** @import { Action } from "../../wasm/bindings.js" */

/** @typedef {Action | "nextLevel" | "previousLevel"} Command */

/** @type {Record<string, Command>} The letters are the terminal game's. */
const KEYS = {
  arrowleft: "left",
  arrowup: "up",
  arrowright: "right",
  arrowdown: "down",
  a: "left",
  w: "up",
  d: "right",
  s: "down",
  u: "undo",
  z: "undo",
  backspace: "undo",
  r: "redo",
  x: "reset",
  h: "hint",
  b: "goBack",
  n: "nextLevel",
  p: "previousLevel",
  escape: "deselect",
};

/**
 * @param {KeyboardEvent} event
 * @returns {Command | undefined}
 */
function commandOf({ key, target, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || (target instanceof Element && target.closest("input, select, dialog"))) return;
  const name = key.toLowerCase();
  if (ctrlKey || metaKey) return name !== "z" ? undefined : shiftKey ? "redo" : "undo";
  return /^[1-9]$/.test(name) ? { pusher: Number(name) } : KEYS[name];
}

/** @param {(command: Command, isRepeat: boolean) => void} obey */
export function connectControls(obey) {
  const view = byId("play-view", HTMLElement);
  document.addEventListener("keydown", (event) => {
    const command = view.hidden ? undefined : commandOf(event);
    if (!command) return;
    event.preventDefault();
    obey(command, event.repeat);
  });
  for (const button of view.querySelectorAll("button")) {
    const command = /** @type {Command | undefined} */ (button.dataset.command);
    if (command) button.onclick = () => obey(command, false);
  }
}

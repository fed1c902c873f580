// Gives keys to the player, except those that the focused control needs.

import { playerRoot } from "./page.js";

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToControl({ target, key }) {
  if (target instanceof HTMLInputElement && target.type === "text") return true;
  if (target instanceof HTMLButtonElement) return key === " " || key === "Enter";
  if (target instanceof HTMLSelectElement) return ["ArrowUp", "ArrowDown", "Enter"].includes(key);
  return false;
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} Such as "w", "+", "Home" or "Shift+ArrowUp".
 */
function keyName({ key, shiftKey }) {
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** @param {Record<string, () => void>} actions By the name of the key. */
export function bindKeys(actions) {
  playerRoot.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent)) return;
    if (event.altKey || event.ctrlKey || event.metaKey || belongsToControl(event)) return;
    const action = actions[keyName(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

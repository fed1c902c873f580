// Messages about the page as a whole. Each stays until it is dismissed or withdrawn.

import { byId, create, createButton } from "./dom.js";

/** @type {Map<string, {message: string, notice: HTMLElement}>} By topic. */
const given = new Map();

/**
 * A message that was dismissed is not given again until its topic has been withdrawn.
 * @param {string} topic
 * @param {string} message
 */
export function notify(topic, message) {
  if (given.get(topic)?.message === message) return;
  withdraw(topic);
  const notice = create("div", "", "notice");
  notice.append(
    create("p", message),
    createButton("Dismiss", () => notice.remove()),
  );
  byId("notices", HTMLElement).append(notice);
  given.set(topic, { message, notice });
}

/** @param {string} topic */
export function withdraw(topic) {
  given.get(topic)?.notice.remove();
  given.delete(topic);
}

// Keeps the step and the chosen brick in the address, so that a reload or a link returns to them.

/** Browsers ignore a page that rewrites its address many times a second. In milliseconds. */
const ADDRESS_DELAY = 500;

export class Address {
  /** @type {string | null} What is waiting to be written. */
  #pending = null;

  constructor() {
    // The end of a user's action need not wait, and a reload may follow it at once.
    for (const ending of ["keyup", "click", "change"]) {
      window.addEventListener(ending, () => this.#flush());
    }
  }

  /**
   * @param {"step" | "brick"} name
   * @returns {string | null}
   */
  get(name) {
    return new URLSearchParams(location.hash.slice(1)).get(name);
  }

  /**
   * @param {number} step
   * @param {number | null} line The line of the chosen brick.
   */
  set(step, line) {
    if (this.#pending === null) setTimeout(() => this.#flush(), ADDRESS_DELAY);
    this.#pending = line === null ? `#step=${step}` : `#step=${step}&brick=${line}`;
  }

  /** Drops what is waiting, so that it cannot replace an address that the user has given. */
  forget() {
    this.#pending = null;
  }

  #flush() {
    if (this.#pending !== null) history.replaceState(null, "", this.#pending);
    this.#pending = null;
  }
}

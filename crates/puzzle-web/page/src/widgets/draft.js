// The texts in a view's editors. They outlast a reload, and when a sample, a file or a link takes
// the place of the user's own, those can be brought back.

import { byId } from "../shell/dom.js";
import { keepRecord, recallRecord, recallRecords } from "../shell/storage.js";
import { LONGEST_TEXT, refusalOfLength } from "./editor.js";

/** @import { Editor } from "./editor.js" */

/** A pause in typing, after which the text is read. In milliseconds. */
const TYPING_PAUSE = 120;
const MOST_REPLACED = 10;

/** @template {string} Field */
export class Draft {
  /** Hears at once that the texts have changed. */
  onEdit = () => {};
  /** Hears when they are ready to be read. */
  onChange = () => {};
  #name;
  #editors;
  #restoreButton;
  #timer = 0;
  /** Whether the user wrote any of it. A sample or an example is no loss. */
  #isOwn = false;
  /** @type {Record<Field, string>[]} What can be brought back, the next one first. */
  #replaced;

  /**
   * @param {string} name What it is stored as.
   * @param {Record<Field, Editor>} editors
   * @param {string} restoreId The button that brings back what was replaced.
   */
  constructor(name, editors, restoreId) {
    this.#name = name;
    this.#editors = /** @type {[Field, Editor][]} */ (Object.entries(editors));
    this.#restoreButton = byId(restoreId, HTMLButtonElement);
    const blank = this.#each(() => "");
    const stored = recallRecord(name, { ...blank, isOwn: this.#isOwn });
    this.#isOwn = stored.isOwn;
    this.#replaced = recallRecords(`${name}.replaced`, blank);
    this.#restoreButton.hidden = this.#replaced.length === 0;
    this.#restoreButton.onclick = () => this.#restore();
    for (const [field, editor] of this.#editors) {
      editor.text = stored[field];
      editor.onEdit = () => this.#edited();
    }
  }

  get isOwn() {
    return this.#isOwn;
  }

  get texts() {
    return this.#each((editor) => editor.text);
  }

  /**
   * Throws, and changes nothing, if a text is too long.
   * @param {Partial<Record<Field, string>>} texts
   * @param {{isOwn: boolean}} source Whether these should be brought back in their turn.
   */
  replace(texts, { isOwn }) {
    const old = this.texts;
    for (const [field] of this.#editors) {
      const refusal = refusalOfLength(texts[field]?.length ?? 0);
      if (refusal) throw refusal;
    }
    for (const [field, editor] of this.#editors) editor.text = texts[field] ?? old[field];
    const isLost = this.#editors.some(([field, { text }]) => ![text, ""].includes(old[field]));
    if (this.#isOwn && isLost) this.#setReplaced(withinLimits([old, ...this.#replaced]));
    this.#isOwn = isOwn || (this.#isOwn && !isLost && !isBlank(old));
    this.#changed();
  }

  /** Forgets that an edit is waiting to be read. */
  settle() {
    clearTimeout(this.#timer);
  }

  /** What is in the boxes goes to the back of the line, so pressing again reaches every text. */
  #restore() {
    const [texts, ...others] = this.#replaced;
    if (this.#isOwn && !isBlank(this.texts)) others.push(this.texts);
    this.#setReplaced(others);
    // Unlike a new text, the user's own comes back even if it is too long to be read.
    for (const [field, editor] of this.#editors) editor.text = texts[field];
    this.#isOwn = true;
    this.#changed();
    this.#editors[0][1].box.focus();
    this.onChange();
  }

  #edited() {
    this.#isOwn = true;
    this.#changed();
    this.#timer = window.setTimeout(() => this.onChange(), TYPING_PAUSE);
  }

  /** @param {Record<Field, string>[]} replaced */
  #setReplaced(replaced) {
    this.#replaced = replaced;
    this.#restoreButton.hidden = replaced.length === 0;
    keepRecord(`${this.#name}.replaced`, replaced);
  }

  #changed() {
    keepRecord(this.#name, { ...this.texts, isOwn: this.#isOwn });
    this.settle();
    this.onEdit();
  }

  /** @param {(editor: Editor) => string} textOf */
  #each(textOf) {
    const fields = this.#editors.map(([field, editor]) => [field, textOf(editor)]);
    return /** @type {Record<Field, string>} */ (Object.fromEntries(fields));
  }
}

/** @param {Record<string, string>} texts */
const isBlank = (texts) => Object.values(texts).every((text) => text === "");

/**
 * The first always stays. The others stay while there is room, since storage is small.
 * @template {Record<string, string>} Texts
 * @param {Texts[]} replaced
 */
function withinLimits(replaced) {
  const kept = replaced.slice(0, MOST_REPLACED);
  while (kept.length > 1 && JSON.stringify(kept).length > LONGEST_TEXT) kept.pop();
  return kept;
}

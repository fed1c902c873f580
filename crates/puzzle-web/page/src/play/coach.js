// Searches in workers of their own while play goes on: for a lost position, and for hints.

import { Engine } from "../engine/engine.js";
import { Job } from "../widgets/job.js";
import { problemOf } from "../widgets/problem-box.js";

/** @import { Action } from "../engine/tasks.js" */

/** @typedef {{board: string, lurd: string}} Question */

export class Coach {
  /** @type {(finding: Action) => void} It stays true however play has gone on since. */
  onFinding = () => {};
  /** @type {(why: string) => void} */
  onNoHint = () => {};
  #watcher = new Engine();
  #hints = new Job();
  #isWatching = false;
  /** @type {Question | null} The latest position that has not been looked at. */
  #unseen = null;

  /**
   * Looks briefly at a position, as soon as the last look is over.
   * @param {Question} question
   */
  async watch(question) {
    this.#unseen = question;
    if (this.#isWatching) return;
    this.#isWatching = true;
    while (this.#unseen) {
      const latest = { ...this.#unseen, isThorough: false };
      this.#unseen = null;
      // Nobody asked for this look, and silence never promised that a position can be won.
      const finding = await this.#watcher.run("advise", latest).catch(() => null);
      if (finding && !("unknown" in finding)) this.onFinding(finding);
    }
    this.#isWatching = false;
  }

  /** @param {Question} question */
  findHint(question) {
    this.#hints.start(
      async (run) => {
        const finding = await run("Looking for a hint", "advise", {
          ...question,
          isThorough: true,
        });
        if ("unknown" in finding) this.onNoHint(finding.unknown);
        else this.onFinding(finding);
      },
      (error) => this.onNoHint(problemOf(error).message),
    );
  }

  dropHint() {
    this.#hints.abandon();
  }

  /** Nothing more is heard of the level that was being played. */
  stop() {
    this.dropHint();
    this.#unseen = null;
    this.#watcher.cancel();
  }
}

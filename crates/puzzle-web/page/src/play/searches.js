// Keeps running the search that the coach asks for, in a worker of its own, while play goes on.

import { Engine } from "../engine/engine.js";
import { Job } from "../widgets/job.js";

/** @import { Action, OpenLevel } from "../../wasm/bindings.js" */

export class Searches {
  /** @type {(found: Action) => void} */
  onFinding = () => {};
  /** @type {(error: unknown) => void} Hears that a search that the player asked for failed or was cancelled. */
  onNoHint = () => {};
  #quick = new Engine();
  #thorough = new Job();
  /** @type {number | undefined} The number of the latest request. */
  #number;

  /** @param {OpenLevel} level */
  follow({ board, position: { lurd, request } }) {
    if (request?.number === this.#number) return;
    this.stop();
    if (!request) return;
    const { number, search } = request;
    const question = { board, lurd, search };
    this.#number = number;
    if (search !== "Quick") {
      const label = search === "Back" ? "Looking for a way back" : "Looking for a hint";
      this.#thorough.start(async (run) => {
        this.onFinding({ found: [number, await run(label, "advise", question)] });
      }, this.onNoHint);
    } else {
      // Nobody asked for this search, so it shows no progress and its failure is not reported.
      this.#quick.run("advise", question).then(
        (finding) => this.onFinding({ found: [number, finding] }),
        () => {},
      );
    }
  }

  stop() {
    this.#number = undefined;
    this.#quick.cancel();
    this.#thorough.abandon();
  }
}

// What Rust may call, in a worker, while a task runs. The crate's `host.rs` is the other side.

/** @import { Progress } from "./tasks.js" */

/** The least time between two reports, in milliseconds. */
const REPORT_INTERVAL = 100;
let lastReport = 0;

/** @param {Progress} progress */
function report(progress) {
  if (performance.now() - lastReport < REPORT_INTERVAL) return;
  lastReport = performance.now();
  postMessage({ progress });
}

/** @param {number} fraction */
export function reportFraction(fraction) {
  report({ fraction });
}

/** @param {string} message */
export function reportPanic(message) {
  postMessage({ crash: message });
}

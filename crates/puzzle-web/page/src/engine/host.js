// What Rust may call, in a worker, while a task runs. The crate's `host.rs` is the other side.

/** The least time between two reports, in milliseconds. */
const REPORT_INTERVAL = 100;
let lastReport = 0;

export function seconds() {
  return performance.now() / 1000;
}

/** Says yes only once in each interval. */
export function isReportDue() {
  if (performance.now() - lastReport < REPORT_INTERVAL) return false;
  lastReport = performance.now();
  return true;
}

/** @param {number} fraction */
export function reportFraction(fraction) {
  if (isReportDue()) postMessage({ progress: { fraction } });
}

/**
 * @param {number} fraction
 * @param {string} detail
 */
export function reportDetail(fraction, detail) {
  postMessage({ progress: { fraction, detail } });
}

/** @param {string} best */
export function reportBest(best) {
  postMessage({ progress: { best } });
}

/** @param {string} message */
export function reportPanic(message) {
  postMessage({ crash: message });
}

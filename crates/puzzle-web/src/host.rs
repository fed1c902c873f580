//! What the worker that holds us can be told or asked while a task runs.

use std::{panic, sync::Once};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../src/engine/host.js")]
extern "C" {
    /// `fraction` runs from 0 to 1.
    #[wasm_bindgen(js_name = reportFraction)]
    pub(crate) fn report_fraction(fraction: f64);

    /// Whether enough time has passed since the last report.
    #[wasm_bindgen(js_name = isReportDue)]
    pub(crate) fn is_report_due() -> bool;

    #[wasm_bindgen(js_name = reportDetail)]
    pub(crate) fn report_detail(fraction: f64, detail: &str);

    /// A solution for the page to keep if the task never ends.
    #[wasm_bindgen(js_name = reportBest)]
    pub(crate) fn report_best(lurd: &str);

    /// The browser's clock.
    pub(crate) fn seconds() -> f64;

    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic stops WebAssembly with no word of why, so its message is sent ahead.
pub(crate) fn report_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| panic::set_hook(Box::new(|panic| report_panic(&panic.to_string()))));
}

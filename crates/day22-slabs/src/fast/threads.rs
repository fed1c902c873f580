//! Work on the two halves of a large input at once.

use std::{panic::resume_unwind, thread};

/// Whether a second thread would have a core to run on.
pub(super) fn has_second_core() -> bool {
    thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

/// The result of `work` for each of `parts`, in order.
///
/// Two parts get a thread each, unless a thread cannot be started, as in WebAssembly.
pub(super) fn map<T: Sync, R: Send>(parts: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let [first, second] = parts else {
        return parts.iter().map(work).collect();
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || work(second));
        let early = work(first);
        let late = match worker {
            Ok(worker) => worker.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => work(second),
        };
        vec![early, late]
    })
}

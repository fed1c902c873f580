//! `--answer`: judges one number, with no program to run.

use puzzle_cli::{Failure, Status, console};
use puzzle_core::{Cases, Guess, Part};

use crate::case::Case;

/// Never prints our answer. `part` must apply to `case`.
pub(crate) fn judge<P: Cases>(
    case: &Case<P>,
    part: Part,
    theirs: &Guess,
) -> Result<Status, Failure> {
    let judgement = theirs
        .judge::<P>(&case.model, case.text.bytes().len(), &case.ours, part)
        .expect("the part applies");
    if let Some(note) = judgement.note {
        console::note(note);
    }
    match console::print(judgement.sentences.join("\n") + "\n").map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(Status::of(judgement.is_right)),
        Err(failure) => Err(failure),
    }
}

//! Names the known mistake that explains every answer that a program gave, if one does.

use itertools::Itertools;
use puzzle_cli::Part;

use crate::{
    Cases, Mistake,
    cases::Case,
    examiner::{Examiner, Stop},
    trial::Trial,
};

/// Fresh inputs on which the program must give the mistake's wrong answer.
const WITNESSES: usize = 6;
/// Fresh inputs taken as they come, to show up any other fault.
const BLIND: usize = 16;
/// The most inputs that are searched for witnesses, and the most that are run.
const SEARCHED: usize = 3000;
const PROBES: usize = 80;

/// The description of the mistake in `part`.
pub(crate) fn likely_mistake<P: Cases>(
    examiner: &mut Examiner<P>,
    part: Part,
) -> Result<Option<&'static str>, Stop> {
    examiner.bar.set_message("comparing with known mistakes");
    for mistake in P::mistakes() {
        if fits_history(examiner, &mistake, part)? && fits_fresh_inputs(examiner, &mistake, part)? {
            return Ok(Some(mistake.description));
        }
    }
    Ok(None)
}

fn fits_history<P: Cases>(
    examiner: &Examiner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    // Small failures rule out most mistakes, and are the quickest to try.
    let trials = examiner.history.iter().filter(|trial| trial.case.standing >= examiner.least);
    let (wrong, right): (Vec<_>, Vec<_>) = trials
        .sorted_by_key(|trial| trial.case.text.len())
        .partition(|trial| !trial.is_right(part));
    for trial in wrong.into_iter().take(PROBES).chain(right.into_iter().take(PROBES)) {
        examiner.within(1.0)?;
        if contradicts(trial, part, &(mistake.answers)(&trial.case.model, part)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn fits_fresh_inputs<P: Cases>(
    examiner: &mut Examiner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    let (mut witnesses, mut probes) = (0, 0);
    for case in Case::<P>::assorted(examiner.seed.wrapping_add(1), examiner.least).take(SEARCHED) {
        examiner.within(1.0)?;
        let expected = (mistake.answers)(&case.model, part);
        if probes >= BLIND
            && expected.iter().all(|&answer| case.ours.get(part) == Some(answer.into()))
        {
            continue;
        }
        let trial = examiner.examine_quickly(case)?;
        probes += 1;
        witnesses += usize::from(trial.outcome.is_ok() && !trial.is_right(part));
        if contradicts(&trial, part, &expected) || probes > PROBES {
            break;
        } else if probes >= BLIND && witnesses >= WITNESSES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A run with no answer tells nothing.
fn contradicts<P: Cases>(trial: &Trial<P>, part: Part, expected: &[u64]) -> bool {
    trial
        .answer(part)
        .is_some_and(|theirs| !theirs.parse().is_ok_and(|theirs| expected.contains(&theirs)))
}

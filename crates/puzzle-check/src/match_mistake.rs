//! Names the known mistake that explains every answer that a program gave, if one does.

use itertools::Itertools;
use puzzle_core::{Cases, Mistake, Part};

use crate::{
    case::Case,
    runner::{Runner, Stop},
    test_run::TestRun,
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
    runner: &mut Runner<P>,
    part: Part,
) -> Result<Option<&'static str>, Stop> {
    runner.bar.set_message("comparing with known mistakes");
    for mistake in P::mistakes() {
        if fits_history(runner, &mistake, part)? && fits_fresh_inputs(runner, &mistake, part)? {
            return Ok(Some(mistake.description));
        }
    }
    Ok(None)
}

fn fits_history<P: Cases>(
    runner: &Runner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    // Small failures rule out most mistakes, and are the quickest to try.
    let runs = runner.history.iter().filter(|run| run.case.realism >= runner.least);
    let (wrong, right): (Vec<_>, Vec<_>) =
        runs.sorted_by_key(|run| run.case.text.len()).partition(|run| !run.is_right(part));
    for run in wrong.into_iter().take(PROBES).chain(right.into_iter().take(PROBES)) {
        runner.within(1.0)?;
        if contradicts(run, part, &mistake.answers(&run.case.model, part)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn fits_fresh_inputs<P: Cases>(
    runner: &mut Runner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    let (mut witnesses, mut probes) = (0, 0);
    for case in Case::<P>::assorted(runner.seed.wrapping_add(1), runner.least).take(SEARCHED) {
        runner.within(1.0)?;
        let expected = mistake.answers(&case.model, part);
        if probes >= BLIND
            && expected.iter().all(|&answer| case.ours.get(part) == Some(answer.into()))
        {
            continue;
        }
        let run = runner.run_briefly(case)?;
        probes += 1;
        witnesses += usize::from(run.outcome.is_ok() && !run.is_right(part));
        if contradicts(&run, part, &expected) || probes > PROBES {
            break;
        } else if probes >= BLIND && witnesses >= WITNESSES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A run with no answer tells nothing.
fn contradicts<P: Cases>(run: &TestRun<P>, part: Part, expected: &[u64]) -> bool {
    run.answer(part)
        .is_some_and(|theirs| !theirs.parse().is_ok_and(|theirs| expected.contains(&theirs)))
}

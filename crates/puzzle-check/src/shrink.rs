//! Makes a failing input simpler, a step at a time, for as long as it fails in the same way.
//!
//! This is delta debugging, with the puzzle choosing the steps so that they keep an input valid.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    rc::Rc,
};

use itertools::{Either, Itertools};
use puzzle_core::{Cases, stretches, without};

use crate::{
    case::Case,
    runner::{Runner, Stop},
    test_run::Fault,
    verdict::Finding,
};

/// Shrinking ends at this share of the budget, which leaves time to name the mistake.
const SHARE: f64 = 0.8;

/// Leaves the best so far in `finding`, however it ends.
pub(crate) fn shrink<P: Cases>(
    runner: &mut Runner<P>,
    finding: &mut Finding<P>,
) -> Result<(), Stop> {
    // A fault that lies in how the file is written would not survive our rewriting it.
    let plain = finding.run.case.model.to_string();
    if plain.as_bytes() != finding.run.case.text
        && let Some(case) = Case::fair(plain, runner.least)
    {
        let run = runner.run(case)?;
        finding.is_in_the_writing = !run.shows(&finding.fault);
        if !finding.is_in_the_writing {
            finding.run = run;
        }
    }
    if finding.fault != Fault::Timeout {
        return reduce(runner, finding);
    }

    // Hasty runs prove nothing, so the last one is repeated with all its time.
    let mut hasty = Finding { run: Rc::clone(&finding.run), fault: Fault::Timeout, ..*finding };
    let outcome = reduce(runner, &mut hasty);
    if !Rc::ptr_eq(&hasty.run, &finding.run)
        && let Some(case) = Case::fair(hasty.run.case.text.clone(), runner.least)
    {
        let run = runner.run(case)?;
        if run.shows(&Fault::Timeout) {
            finding.run = run;
        }
    }
    outcome
}

fn reduce<P: Cases>(runner: &mut Runner<P>, finding: &mut Finding<P>) -> Result<(), Stop> {
    let hasher = RandomState::new();
    let mut tried = HashSet::from([hasher.hash_one(&finding.run.case.text)]);
    // After a success the bolder steps would mostly fail again, so they wait for the next pass.
    let mut resume = 0;
    loop {
        let (best, mut success) = (Rc::clone(&finding.run), None);
        runner.bar.set_message(format!("shrinking {}", P::measure(&best.case.model)));
        let steps = match finding.is_in_the_writing {
            true => Either::Left(fewer_lines(&best.case.text)),
            false => Either::Right(P::simpler(&best.case.model).map(String::into_bytes)),
        };
        for (index, text) in steps.enumerate() {
            runner.within(SHARE)?;
            if index >= resume
                && tried.insert(hasher.hash_one(&text))
                && let Some(case) = Case::fair(text, runner.least)
                && let run = runner.run_briefly(case)?
                && run.shows(&finding.fault)
            {
                (finding.run, success) = (run, Some(index));
                break;
            }
        }
        match success {
            None if resume == 0 => return Ok(()),
            _ => resume = success.map_or(0, |index| index - index / 4),
        }
    }
}

fn fewer_lines(text: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').collect_vec();
    stretches(lines.len()).map(move |cut| without(&lines, cut).concat())
}

//! Looks for a first failure, and then for what it says about the program as a whole.

use std::rc::Rc;

use itertools::Itertools;
use puzzle_core::{Cases, Realism};

use crate::{
    case::Case,
    runner::{Runner, Stop},
    test_run::{Fault, TestRun},
};

/// Inputs tried at each small size and at the official one, if the program is quick enough.
const SMALL_INPUTS: usize = 60;
const OFFICIAL_INPUTS: usize = 8;
/// The share of the budget for all the small sizes, and again for the official one.
const SHARE: f64 = 0.25;
/// Small inputs that a program must all fail before it is thought to need the official size.
const PANEL: usize = 12;

/// Tries the edge cases, and then inputs of growing size.
pub(crate) fn first_failure<P: Cases>(
    runner: &mut Runner<P>,
) -> Result<Option<Rc<TestRun<P>>>, Stop> {
    let (seed, least) = (runner.seed, runner.least);
    let mut round = |cases: &mut dyn Iterator<Item = Case<P>>, share: f64| {
        let end = runner.spent() + share;
        for case in cases {
            runner.bar.set_message(format!("trying {}", P::measure(&case.model)));
            let run = runner.run(case)?;
            if run.fault().is_some() {
                return Ok(Some(run));
            } else if runner.spent() > end {
                break;
            }
        }
        Ok(None)
    };
    if least < Realism::Official {
        if let found @ Some(_) = round(&mut Case::edge_cases(least), SHARE)? {
            return Ok(found);
        }
        for &size in P::SIZES {
            let mut cases = Case::drawn(seed, vec![Some(size)], least).take(SMALL_INPUTS);
            if let found @ Some(_) = round(&mut cases, SHARE / P::SIZES.len() as f64)? {
                return Ok(found);
            }
        }
    }
    round(&mut Case::drawn(seed, vec![None], least).take(OFFICIAL_INPUTS), SHARE)
}

/// How far a fault reaches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The program is clear of it on some small input.
    Some,
    /// It is clear of it only at the official size.
    AllSmall,
    All,
}

pub(crate) fn reach<P: Cases>(runner: &mut Runner<P>, fault: &Fault) -> Result<Reach, Stop> {
    runner.bar.set_message("trying other sizes");
    let is_small = |run: &&Rc<TestRun<P>>| run.case.realism < Realism::Official;
    let end = runner.spent() + SHARE / 3.0;
    for (index, case) in Case::assorted(!runner.seed, Realism::Typical).take(PANEL).enumerate() {
        // One right answer may be luck, such as the 0 of a program that read nothing.
        let clear = runner.history.iter().filter(is_small).filter(|run| run.is_clear_of(fault));
        if !clear.map(|run| &run.outcome).all_equal() {
            return Ok(Reach::Some);
        } else if index >= 3 && runner.spent() > end {
            break;
        }
        runner.run_briefly(case)?;
    }
    let is_lucky = runner.history.iter().filter(is_small).any(|run| run.is_clear_of(fault));
    if is_lucky && !never_changes(runner) {
        return Ok(Reach::Some);
    }
    let end = runner.spent() + SHARE / 3.0;
    for case in Case::assorted(!runner.seed, Realism::Official).take(3) {
        if runner.run(case)?.is_clear_of(fault) {
            return Ok(Reach::AllSmall);
        } else if runner.spent() > end {
            break;
        }
    }
    Ok(Reach::All)
}

/// Whether the program gave the same answers to inputs whose answers differ.
pub(crate) fn never_changes<P: Cases>(runner: &Runner<P>) -> bool {
    let runs = || runner.history.iter();
    let parts = || runner.parts.iter();
    runs().all(|run| run.outcome.is_ok())
        && parts().all(|part| runs().map(|run| run.answer(part)).all_equal())
        && parts().any(|part| !runs().map(|run| run.case.ours.get(part)).all_equal())
}

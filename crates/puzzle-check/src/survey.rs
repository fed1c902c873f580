//! Looks for a first failure, and then for what it says about the program as a whole.

use std::rc::Rc;

use itertools::Itertools;

use crate::{
    Cases, Standing,
    cases::Case,
    examiner::{Examiner, Stop},
    trial::{Fault, Trial},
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
    examiner: &mut Examiner<P>,
) -> Result<Option<Rc<Trial<P>>>, Stop> {
    let (seed, least) = (examiner.seed, examiner.least);
    let mut round = |cases: &mut dyn Iterator<Item = Case<P>>, share: f64| {
        let end = examiner.spent() + share;
        for case in cases {
            examiner.bar.set_message(format!("trying {}", P::measure(&case.model)));
            let trial = examiner.examine(case)?;
            if trial.fault().is_some() {
                return Ok(Some(trial));
            } else if examiner.spent() > end {
                break;
            }
        }
        Ok(None)
    };
    if least < Standing::Official {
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

pub(crate) fn reach<P: Cases>(examiner: &mut Examiner<P>, fault: &Fault) -> Result<Reach, Stop> {
    examiner.bar.set_message("trying other sizes");
    let is_small = |trial: &&Rc<Trial<P>>| trial.case.standing < Standing::Official;
    let end = examiner.spent() + SHARE / 3.0;
    for (index, case) in Case::assorted(!examiner.seed, Standing::Tame).take(PANEL).enumerate() {
        // One right answer may be luck, such as the 0 of a program that read nothing.
        let clear =
            examiner.history.iter().filter(is_small).filter(|trial| trial.is_clear_of(fault));
        if !clear.map(|trial| &trial.outcome).all_equal() {
            return Ok(Reach::Some);
        } else if index >= 3 && examiner.spent() > end {
            break;
        }
        examiner.examine_quickly(case)?;
    }
    let is_lucky = examiner.history.iter().filter(is_small).any(|trial| trial.is_clear_of(fault));
    if is_lucky && !never_changes(examiner) {
        return Ok(Reach::Some);
    }
    let end = examiner.spent() + SHARE / 3.0;
    for case in Case::assorted(!examiner.seed, Standing::Official).take(3) {
        if examiner.examine(case)?.is_clear_of(fault) {
            return Ok(Reach::AllSmall);
        } else if examiner.spent() > end {
            break;
        }
    }
    Ok(Reach::All)
}

/// Whether the program gave the same answers to inputs whose answers differ.
pub(crate) fn never_changes<P: Cases>(examiner: &Examiner<P>) -> bool {
    let trials = || examiner.history.iter();
    let parts = || examiner.parts.iter();
    trials().all(|trial| trial.outcome.is_ok())
        && parts().all(|part| trials().map(|trial| trial.answer(part)).all_equal())
        && parts().any(|part| !trials().map(|trial| trial.case.ours.get(part)).all_equal())
}

//! Makes a failing input simpler, a step at a time, for as long as it fails in the same way.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    iter,
    ops::Range,
    rc::Rc,
};

use itertools::{Either, Itertools};

use crate::{
    Cases,
    cases::Case,
    examiner::{Examiner, Stop},
    inquiry::Finding,
    trial::Fault,
};

/// Shrinking ends at this share of the budget, which leaves time to name the mistake.
const SHARE: f64 = 0.8;

/// Stretches of `length` items: all of them, then halves, quarters and so on, each from the end.
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// `items` with the stretch `cut` taken out.
pub fn without<T: Clone>(items: &[T], cut: Range<usize>) -> Vec<T> {
    [&items[..cut.start], &items[cut.end..]].concat()
}

/// Leaves the best so far in `finding`, however it ends.
pub(crate) fn shrink<P: Cases>(
    examiner: &mut Examiner<P>,
    finding: &mut Finding<P>,
) -> Result<(), Stop> {
    // A fault that lies in how the file is written would not survive our rewriting it.
    let plain = finding.trial.case.model.to_string();
    if plain.as_bytes() != finding.trial.case.text
        && let Some(case) = Case::fair(plain, examiner.least)
    {
        let trial = examiner.examine(case)?;
        finding.is_in_the_writing = !trial.shows(&finding.fault);
        if !finding.is_in_the_writing {
            finding.trial = trial;
        }
    }
    if finding.fault != Fault::Timeout {
        return descend(examiner, finding);
    }

    // Hasty runs prove nothing, so the last one is repeated with all its time.
    let mut hasty = Finding { trial: Rc::clone(&finding.trial), fault: Fault::Timeout, ..*finding };
    let outcome = descend(examiner, &mut hasty);
    if !Rc::ptr_eq(&hasty.trial, &finding.trial)
        && let Some(case) = Case::fair(hasty.trial.case.text.clone(), examiner.least)
    {
        let trial = examiner.examine(case)?;
        if trial.shows(&Fault::Timeout) {
            finding.trial = trial;
        }
    }
    outcome
}

fn descend<P: Cases>(examiner: &mut Examiner<P>, finding: &mut Finding<P>) -> Result<(), Stop> {
    let hasher = RandomState::new();
    let mut tried = HashSet::from([hasher.hash_one(&finding.trial.case.text)]);
    // After a success the bolder steps would mostly fail again, so they wait for the next pass.
    let mut resume = 0;
    loop {
        let (best, mut success) = (Rc::clone(&finding.trial), None);
        examiner.bar.set_message(format!("shrinking {}", P::measure(&best.case.model)));
        let steps = match finding.is_in_the_writing {
            true => Either::Left(fewer_lines(&best.case.text)),
            false => Either::Right(P::simpler(&best.case.model).map(String::into_bytes)),
        };
        for (index, text) in steps.enumerate() {
            examiner.within(SHARE)?;
            if index >= resume
                && tried.insert(hasher.hash_one(&text))
                && let Some(case) = Case::fair(text, examiner.least)
                && let trial = examiner.examine_quickly(case)?
                && trial.shows(&finding.fault)
            {
                (finding.trial, success) = (trial, Some(index));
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

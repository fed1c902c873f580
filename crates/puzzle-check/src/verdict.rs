//! What a check found out.

use std::rc::Rc;

use puzzle_core::Cases;

use crate::{
    find_failure::Reach,
    test_run::{Fault, TestRun},
};

pub(crate) struct Finding<P: Cases> {
    /// The simplest run so far that shows the fault.
    pub(crate) run: Rc<TestRun<P>>,
    pub(crate) fault: Fault,
    /// Whether the program copes with the same input written plainly.
    pub(crate) is_in_the_writing: bool,
}

pub(crate) struct Verdict<P: Cases> {
    pub(crate) finding: Option<Finding<P>>,
    /// The size of the input that failed first.
    pub(crate) origin: String,
    pub(crate) is_on_own_input: bool,
    pub(crate) reach: Reach,
    pub(crate) mistake: Option<&'static str>,
    /// Why the work is unfinished.
    pub(crate) cut_short: Option<&'static str>,
}

//! What a puzzle provides to be drawn.

use puzzle_core::{Parts, Progress, Puzzle};
use puzzle_parse::Result;

use crate::Scene;

/// A puzzle that has pictures. The [crate's example](crate) makes a scene such as it returns.
pub trait Show: Puzzle {
    /// What can be picked out to draw, such as one brick. The default is the whole input.
    type View: Default;

    /// The picture of `model`, at every step.
    fn scene<'a>(
        model: &'a Self::Model,
        rules: &'a Self::Rules,
        request: Request<Self::View>,
        progress: &Progress,
    ) -> Result<Scene<'a>>;
}

/// What to draw.
pub struct Request<View> {
    /// The parts that were asked for.
    pub parts: Parts,
    /// What was picked out.
    pub view: View,
    /// Where it will be seen.
    pub medium: Medium,
}

/// What a scene will be seen as.
#[derive(Debug, Clone, Copy)]
pub struct Medium {
    /// Characters, and not pixels.
    pub is_text: bool,
    /// Whether any step but the last will be asked for.
    pub has_steps: bool,
}

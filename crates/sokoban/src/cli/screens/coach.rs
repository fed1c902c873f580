//! The solver at the player's side: it gives hints, and says when a position is lost.

use std::time::Duration;

use crate::{Limit, Solver, direction::Direction, game::Game};

/// The game waits while the solver works, so these are short.
const GLANCE: Duration = Duration::from_millis(100);
const GLANCE_EFFORT: u64 = 3000;
const SEARCH_FOR_FEWEST: Duration = Duration::from_millis(500);
const SEARCH_FOR_ANY: Duration = Duration::from_secs(4);

/// A box's cell, and the way to push it.
type Push = (usize, Direction);

#[derive(Default)]
pub(super) struct Coach {
    /// The boxes when they were last looked at.
    seen: Vec<usize>,
    is_lost: bool,
    /// A way to win, with its first push last. Keeping to one stops hints from going in circles.
    line: Vec<Push>,
    /// The pushes that had been made when that line began.
    pushes: usize,
    hint: Hint,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Hint {
    #[default]
    Unwanted,
    Wanted,
    Given,
    Failed(Limit),
}

impl Coach {
    pub(super) fn ask(&mut self) {
        self.hint = Hint::Wanted;
    }

    /// Must be told after each key that may have moved a box.
    pub(super) fn follow(&mut self, game: &Game) {
        if game.pushes == self.pushes {
            return;
        }
        let push =
            game.moves.last().map(|step| (game.pushers[step.pusher as usize], step.direction));
        if game.pushes != self.pushes + 1 || self.line.pop() != push {
            self.line.clear();
        }
        // Going on cannot save a lost position. Going back may.
        self.is_lost &= game.pushes > self.pushes;
        (self.pushes, self.hint) = (game.pushes, Hint::Unwanted);
    }

    /// Does any thinking that is due, and says whether there was some.
    pub(super) fn think(&mut self, game: &Game) -> bool {
        let optimal = |time| Solver::new().optimal(true).time_limit(time);
        if self.hint == Hint::Wanted {
            self.hint = Hint::Given;
            if self.line.is_empty() && !self.is_lost {
                let fewest = optimal(SEARCH_FOR_FEWEST).finish(game.clone());
                match fewest
                    .or_else(|_| Solver::new().time_limit(SEARCH_FOR_ANY).finish(game.clone()))
                {
                    Ok(Some(won)) => self.line = pushes_since(won, game.moves.len()),
                    Ok(None) => self.is_lost = true,
                    Err(limit) => self.hint = Hint::Failed(limit),
                }
            }
        } else if self.seen != game.boxes {
            self.seen.clone_from(&game.boxes);
            self.is_lost |= matches!(
                optimal(GLANCE).effort_limit(GLANCE_EFFORT).finish(game.clone()),
                Ok(None)
            );
        } else {
            return false;
        }
        true
    }

    pub(super) fn hinted(&self) -> Option<Push> {
        self.line.last().copied().filter(|_| self.hint == Hint::Given)
    }

    pub(super) fn remark(&self, game: &Game) -> Option<String> {
        Some(match self.hint {
            _ if self.is_lost && game.pushes == 0 => "This level cannot be solved.".to_owned(),
            _ if self.is_lost => "This position is lost: undo, or reset.".to_owned(),
            Hint::Unwanted => return None,
            Hint::Wanted => "Thinking...".to_owned(),
            Hint::Given => format!("Hint: push the marked box {}.", self.hinted()?.1.name()),
            Hint::Failed(Limit::Pushers) => "There are no hints for several pushers.".to_owned(),
            Hint::Failed(_) => "No hint was found in a few seconds.".to_owned(),
        })
    }
}

/// The pushes after the first `moves`, last first.
fn pushes_since(mut game: Game, moves: usize) -> Vec<Push> {
    let mut pushes = Vec::new();
    while let (true, pusher, Some(step)) = (game.moves.len() > moves, game.pushers[0], game.undo())
    {
        pushes.extend(step.is_push.then_some((pusher, step.direction)));
    }
    pushes
}

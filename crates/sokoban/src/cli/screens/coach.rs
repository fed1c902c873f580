//! Runs the solver during play, to give hints and to say when a position is lost.

use std::time::Duration;

use crate::{Limit, Solver, direction::Direction, game::Game};

/// The game waits while the solver works, so these are short.
const DEADLOCK_CHECK_TIME: Duration = Duration::from_millis(100);
const DEADLOCK_CHECK_POSITIONS: u64 = 3000;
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
    plan: Vec<Push>,
    /// The pushes that had been made when `follow` last looked.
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
        if game.pushes != self.pushes + 1 || self.plan.pop() != push {
            self.plan.clear();
        }
        // More pushes cannot save a lost position, but an undo may.
        if game.pushes < self.pushes {
            self.is_lost = false;
        }
        self.pushes = game.pushes;
        self.hint = Hint::Unwanted;
    }

    /// Does any thinking that is due, and says whether there was some.
    pub(super) fn think(&mut self, game: &Game) -> bool {
        let optimal = |time| Solver::new().optimal(true).time_limit(time);
        if self.hint == Hint::Wanted {
            self.hint = Hint::Given;
            if self.plan.is_empty() && !self.is_lost {
                let fewest = optimal(SEARCH_FOR_FEWEST)
                    .finish(game.clone(), &|_| std::ops::ControlFlow::Continue(()));
                match fewest.or_else(|_| {
                    Solver::new()
                        .time_limit(SEARCH_FOR_ANY)
                        .finish(game.clone(), &|_| std::ops::ControlFlow::Continue(()))
                }) {
                    Ok(Some(won)) => self.plan = pushes_since(won, game.moves.len()),
                    Ok(None) => self.is_lost = true,
                    Err(limit) => self.hint = Hint::Failed(limit),
                }
            }
        } else if self.seen != game.boxes {
            self.seen.clone_from(&game.boxes);
            let solver = optimal(DEADLOCK_CHECK_TIME).effort_limit(DEADLOCK_CHECK_POSITIONS);
            if matches!(
                solver.finish(game.clone(), &|_| std::ops::ControlFlow::Continue(())),
                Ok(None)
            ) {
                self.is_lost = true;
            }
        } else {
            return false;
        }
        true
    }

    pub(super) fn hinted(&self) -> Option<Push> {
        if self.hint == Hint::Given { self.plan.last().copied() } else { None }
    }

    pub(super) fn remark(&self, game: &Game) -> Option<String> {
        if self.is_lost && game.pushes == 0 {
            return Some("This level cannot be solved.".to_owned());
        }
        if self.is_lost {
            return Some("This position is lost: undo, or reset.".to_owned());
        }
        Some(match self.hint {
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
    while game.moves() > moves {
        // A push leaves the pusher on the cell that the box was pushed from.
        let box_cell = game.pushers[0];
        if let Some(step) = game.unmake()
            && step.is_push
        {
            pushes.push((box_cell, step.direction));
        }
    }
    pushes
}

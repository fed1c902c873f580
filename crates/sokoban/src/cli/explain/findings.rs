//! All that the searches prove about a level and one game of it, and its form in JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use sokoban_rules::{Game, Level, Replay};
use sokoban_solver::explain::{
    Analysis, Bisection, Explainer, FewestPushes, StuckGroup, dead_squares,
};

/// Stands for a value that a search could not settle. Null means that there is none.
const UNKNOWN: &str = "unknown";

pub(super) struct Findings {
    /// The game, which has no moves if nothing was played.
    pub(super) game: Game,
    pub(super) fewest_pushes: FewestPushes,
    pub(super) bisection: Bisection,
    /// The first position that is known to be lost, and the boxes to blame there.
    pub(super) lost: Option<(Game, StuckGroup)>,
    /// The step of the solution that made the fatal move, counting from 1.
    pub(super) fatal_step: Option<usize>,
    /// From the end of the game.
    pub(super) pushes_left: FewestPushes,
}

impl Findings {
    /// The `analysis` is of the level's start, which several games may share.
    pub(super) fn new(
        explainer: Explainer,
        level: &Level,
        analysis: &Analysis,
        replay: Option<&Replay>,
    ) -> Self {
        let game = replay.map_or_else(|| level.play(), |replay| replay.game().clone());
        let fewest_pushes = analysis.fewest_pushes;
        let has_pushed = game.pushes() > 0;
        let bisection = match fewest_pushes {
            FewestPushes::Unsolvable => Bisection { lost: Some(0), ..Bisection::default() },
            _ if has_pushed => explainer.bisect(&game, analysis.solution.as_ref()),
            FewestPushes::Unknown { most: None, limit, .. } => {
                Bisection { limit: Some(limit), ..Bisection::default() }
            }
            _ => Bisection { winnable: Some(game.moves()), ..Bisection::default() },
        };
        let is_exact = bisection.limit.is_none();
        let lost = bisection.lost.map(|moves| {
            let position = game.after(moves);
            let group = explainer.stuck_group(&position, is_exact);
            (position, group)
        });
        let pushes_left = match bisection {
            Bisection { lost: Some(_), .. } => FewestPushes::Unsolvable,
            _ if !has_pushed => fewest_pushes,
            // A search from the end has just failed.
            Bisection { limit: Some(limit), .. } => FewestPushes::Unknown {
                least: game.board().boxes_off_goals(game.box_cells()),
                most: None,
                limit,
            },
            _ => explainer.analyse(&game).fewest_pushes,
        };
        let fatal_index =
            bisection.lost.filter(|_| is_exact).and_then(|moves| moves.checked_sub(1));
        let fatal_step =
            replay.zip(fatal_index).map(|(replay, index)| replay.step_of_move(index) + 1);
        // The game may have shown more about the level than its own search did.
        let fewest_pushes = match bisection {
            Bisection { lost: Some(0), .. } => FewestPushes::Unsolvable,
            Bisection { solution_pushes: Some(pushes), .. } => fewest_pushes.given_solution(pushes),
            _ => fewest_pushes,
        };
        Self { game, fewest_pushes, bisection, lost, fatal_step, pushes_left }
    }

    pub(super) fn is_solvable(&self) -> Option<bool> {
        match self.fewest_pushes {
            FewestPushes::Unsolvable => Some(false),
            FewestPushes::Unknown { most: None, .. } => None,
            _ => Some(true),
        }
    }

    /// Whether no search left anything open.
    pub(super) fn are_complete(&self) -> bool {
        let is_known = |pushes| !matches!(pushes, FewestPushes::Unknown { .. });
        is_known(self.fewest_pushes)
            && is_known(self.pushes_left)
            && self.bisection.limit.is_none()
            && self.lost.as_ref().is_none_or(|(_, group)| group.is_smallest)
    }

    /// The first move that may have lost the game, where 0 stands for the start.
    pub(super) fn earliest_loss(&self) -> usize {
        self.bisection.winnable.map_or(0, |moves| moves + 1)
    }

    /// A number of moves, or [`UNKNOWN`], or null.
    pub(super) fn lost_at(&self) -> Value {
        if self.bisection.limit.is_some() { json!(UNKNOWN) } else { json!(self.bisection.lost) }
    }

    /// The main keys, for a line whose level could not be read.
    pub(super) fn no_keys() -> Map<String, Value> {
        let unknown = ["solvable", "fewest_pushes", "lost_at"].map(|key| (key, json!(UNKNOWN)));
        let keys = unknown.into_iter().chain([("stuck_boxes", json!([]))]);
        keys.map(|(key, value)| (key.to_owned(), value)).collect()
    }

    pub(super) fn keys(&self) -> Map<String, Value> {
        let places = |cells: &[usize]| {
            cells.iter().map(|&cell| self.game.board().position(cell)).collect_vec()
        };
        let group = self.lost.as_ref().map(|(_, group)| group);
        let saving_push = self.bisection.saving_push.filter(|_| self.lost.is_some());
        let Value::Object(keys) = json!({
            "solvable": self.is_solvable().map_or(json!(UNKNOWN), Value::Bool),
            "fewest_pushes": pushes(self.fewest_pushes),
            "fewest_pushes_range": range(self.fewest_pushes),
            "dead_squares": dead_squares(&self.game).map_or(json!(UNKNOWN), |cells| json!(places(&cells))),
            "lost_at": self.lost_at(),
            "lost_at_range": self.bisection.limit.map(|_| (self.earliest_loss(), self.bisection.lost)),
            "lost_at_step": self.fatal_step,
            "lost_board": self.lost.as_ref().map(|(position, _)| position.to_string()),
            "stuck_boxes": places(group.map_or(&[], |group| &group.boxes)),
            "is_smallest_group": group.map(|group| group.is_smallest),
            "cause": group.map(|group| group.cause.name()),
            "saving_push": saving_push.map(|push| json!({
                "row": push.row,
                "column": push.column,
                "direction": push.direction.name(),
            })),
            "pushes_left": pushes(self.pushes_left),
            "pushes_left_range": range(self.pushes_left),
        }) else {
            unreachable!("it is an object")
        };
        keys
    }
}

/// A number, or [`UNKNOWN`], or null.
pub(super) fn pushes(fewest: FewestPushes) -> Value {
    match fewest {
        FewestPushes::Unsolvable => Value::Null,
        FewestPushes::Exactly(pushes) => json!(pushes),
        FewestPushes::Unknown { .. } => json!(UNKNOWN),
    }
}

fn range(fewest: FewestPushes) -> Option<(usize, Option<usize>)> {
    if let FewestPushes::Unknown { least, most, .. } = fewest { Some((least, most)) } else { None }
}

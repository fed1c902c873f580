//! The findings in a player's words, with boards.

use itertools::Itertools;
use puzzle_parse::{count, grouped};
use sokoban_rules::{Game, Replay};
use sokoban_solver::{
    Limit,
    explain::{FewestPushes, Push, StuckGroup, dead_squares},
};

use super::findings::Findings;

/// A sentence names at most this many boxes by their places.
const MAX_NAMED: usize = 4;

impl Findings {
    /// Whether the level can be solved, and its dead squares or its stuck boxes.
    pub(super) fn level_story(&self) -> String {
        let verdict = self.level_verdict();
        if let Some(stuck) = self.stuck_story() {
            return format!("{verdict}\n\n{stuck}");
        }
        let Ok(dead) = dead_squares(&self.game) else { return format!("{verdict}\n") };
        let free = dead.iter().copied().filter(|&cell| self.game.is_free(cell)).collect_vec();
        let board = marked(&self.game, &free, |_| 'x');
        let legend = match (dead.contains(&self.game.pusher_cells()[0]), free.is_empty()) {
            (true, _) => "From each x, and from the pusher's square, a box could reach no goal.",
            (false, false) => "From each x, a box could reach no goal.",
            (false, true) => "No free square is dead.",
        };
        format!("{verdict}\n\n{board}\n{legend}\n")
    }

    /// Where the `replay` was lost, or that it was not.
    pub(super) fn solution_story(&self, replay: &Replay) -> String {
        let mut story = format!("{}\n", self.level_verdict());
        if let Some(error) = replay.illegal_step() {
            story += &format!("The solution stops early, as {}.\n", error.message());
        }
        story += &format!("{}.\n", capitalised(&self.outcome()));
        if let Some(stuck) = self.stuck_story() {
            story += &format!("\n{stuck}");
        } else if !self.game.is_solved() {
            story += &format!("\n{}", marked(&self.game, &[], |_| ' '));
        }
        match (self.bisection.winnable, self.bisection.saving_push) {
            (Some(moves), Some(push)) if self.lost.is_some() => {
                story + &self.saving_story(moves, push)
            }
            (Some(_), None) if self.lost.is_some() => {
                story + "Before that, the level was already solved.\n"
            }
            _ => story,
        }
    }

    /// The board after this many `moves`, with the push that could still have won.
    fn saving_story(&self, moves: usize, Push { row, column, direction }: Push) -> String {
        let when = match moves {
            0 => "At the start".to_owned(),
            _ => format!("After move {}", grouped(moves as u128)),
        };
        let before = self.game.after(moves);
        let board = marked(&before, before.board().cell(row, column).as_slice(), |_| '?');
        format!(
            "\n{board}\n{when}, pushing the box marked ? {} could still have won.\n",
            direction.name()
        )
    }

    /// The whole of it in one sentence, with no board.
    pub(super) fn reason(&self) -> String {
        match &self.lost {
            Some((position, group)) => {
                format!("{}: {} {}", self.outcome(), named(position, group), group.cause)
            }
            None => self.outcome(),
        }
    }

    fn level_verdict(&self) -> String {
        match (self.fewest_pushes, self.is_solvable()) {
            (FewestPushes::Unsolvable, _) => "it cannot be solved.".to_owned(),
            (FewestPushes::Unknown { limit, .. }, None) => {
                format!("whether it can be solved is unknown, {}.", because(limit))
            }
            (fewest, _) => format!("it can be solved, {}.", in_pushes(fewest)),
        }
    }

    /// What became of the game.
    fn outcome(&self) -> String {
        let number = |moves: usize| grouped(moves as u128);
        let earliest = match self.earliest_loss() {
            0 => "the start".to_owned(),
            moves => format!("move {}", number(moves)),
        };
        match (self.bisection.lost, self.bisection.limit) {
            (Some(0), _) => "the game was lost from the start".to_owned(),
            (Some(moves), None) => {
                let step = self.fatal_step.filter(|&step| step != moves);
                let step =
                    step.map(|step| format!(", in step {}", number(step))).unwrap_or_default();
                format!(
                    "the game was lost at move {} of {}{step}",
                    number(moves),
                    number(self.game.moves())
                )
            }
            (Some(moves), Some(limit)) => {
                format!(
                    "the game was lost between {earliest} and move {}, but where is unknown, {}",
                    number(moves),
                    because(limit)
                )
            }
            (None, Some(limit)) if self.bisection.winnable.is_some() => {
                format!(
                    "the game could be won before {earliest}, and the rest is unknown, {}",
                    because(limit)
                )
            }
            (None, Some(limit)) => {
                format!("whether the game can be won is unknown, {}", because(limit))
            }
            (None, None) if self.game.is_solved() => {
                format!("the game is won, in {}", count(self.game.pushes(), "push"))
            }
            (None, None) => format!("the game can still be won, {}", in_pushes(self.pushes_left)),
        }
    }

    fn stuck_story(&self) -> Option<String> {
        let (position, group) = self.lost.as_ref()?;
        let is_goal = |cell| position.board().is_goal(cell);
        let marks =
            if group.boxes.iter().copied().any(is_goal) { "!, or % on a goal," } else { "!" };
        let subject = match group.boxes.len() {
            1 => "The box".to_owned(),
            boxes => format!("The {boxes} boxes"),
        };
        let board = marked(position, &group.boxes, |cell| if is_goal(cell) { '%' } else { '!' });
        let doubt =
            if group.is_smallest { "" } else { " The search for a smaller group met a limit." };
        Some(format!("{board}\n{subject} marked {marks} {}.{doubt}\n", group.cause))
    }
}

fn in_pushes(fewest: FewestPushes) -> String {
    match fewest {
        FewestPushes::Unsolvable => unreachable!("it can be won"),
        FewestPushes::Exactly(pushes) => format!("in {} and no fewer", count(pushes, "push")),
        FewestPushes::Unknown { least, most, limit } => {
            let most = most.map_or_else(
                || "or more".to_owned(),
                |most| format!("to {}", grouped(most as u128)),
            );
            format!(
                "in {} {most} pushes. The fewest are unknown, {}",
                grouped(least as u128),
                because(limit)
            )
        }
    }
}

fn because(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "as a search met --time-limit",
        Limit::Memory => "as a search met --memory-limit",
        _ => "as the solver takes no level of this size or kind",
    }
}

fn named(position: &Game, group: &StuckGroup) -> String {
    let place = |&cell: &usize| {
        let (row, column) = position.board().position(cell);
        format!("row {row}, column {column}")
    };
    match &group.boxes[..] {
        [only] => format!("the box at {}", place(only)),
        boxes if boxes.len() > MAX_NAMED => count(boxes.len(), "box"),
        boxes => format!("the boxes at {}", boxes.iter().map(place).join(" and at ")),
    }
}

fn capitalised(sentence: &str) -> String {
    sentence[..1].to_uppercase() + &sentence[1..]
}

/// The board under the last digits of its columns and beside its rows, with a `mark` on some `cells`.
fn marked(game: &Game, cells: &[usize], mark: impl Fn(usize) -> char) -> String {
    let board = game.board();
    let rows = board.rows(game.pusher_cells(), game.box_cells(), false);
    let mut rows = rows.iter().map(|row| row.chars().collect_vec()).collect_vec();
    for &cell in cells {
        let (row, column) = board.position(cell);
        rows[row][column] = mark(cell);
    }
    let margin = rows.len().to_string().len();
    let ruler = (0..=9).cycle().take(board.squares.width).join("");
    let line = |(number, row)| format!("{number:>margin$} {}\n", String::from_iter(row).trim_end());
    format!("{:margin$} {ruler}\n{}", "", rows.into_iter().enumerate().map(line).join(""))
}

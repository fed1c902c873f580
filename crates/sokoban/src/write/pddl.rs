//! Writes a level as a problem for the Sokoban domain of the planning competitions.

use itertools::Itertools;

use crate::{
    Level,
    board::{Board, Square},
    direction::Direction,
    pddl::{DIRECTION, LOCATION, PLAYER, STONE},
};

/// Whether a problem asks for the fewest pushes. Some planners read only plain STRIPS, which
/// has no action costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Costs {
    Pushes,
    None,
}

pub(super) fn problem(level: &Level, costs: Costs) -> String {
    let board = &level.board;
    let mut init = facts(board);
    let mut metric = "";
    if costs == Costs::Pushes {
        init.push("(= (total-cost) 0)".to_owned());
        metric = "\n  (:metric minimize (total-cost))";
    }
    let goal = board.box_numbers.iter().map(|&number| format!("(at-goal {})", stone(number)));

    let picture: String = level.to_string().lines().map(|row| format!(";; {row}\n")).collect();
    let name = name(level);
    let objects = indented(objects(board));
    let init = indented(init);
    let goal = indented(goal);
    format!(
        "{picture}
(define (problem {name})
  (:domain sokoban-sequential)
  (:objects{objects})
  (:init{init})
  (:goal (and{goal})){metric})
"
    )
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("\n    {line}")).collect()
}

/// The title as a PDDL name: a letter, and then letters, digits and hyphens.
fn name(level: &Level) -> String {
    let title = level.title().unwrap_or_default().to_ascii_lowercase();
    let words = title.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).collect_vec();
    if !words.first().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
        words.insert(0, "level");
    }
    words.join("-")
}

fn objects(board: &Board) -> Vec<String> {
    let directions = Direction::ALL.map(|way| format!("{} - direction", direction(way)));
    let players = (1..).zip(&board.pushers).map(|(number, _)| player(number) + " - player");
    let stones = board.box_numbers.iter().map(|&number| stone(number) + " - stone");
    let locations = (0..board.inside.len()).map(|cell| location(board, cell) + " - location");
    directions.into_iter().chain(players).chain(stones).chain(locations).collect()
}

/// What is true at the start. A wall is a location that is never clear.
fn facts(board: &Board) -> Vec<String> {
    let mut facts = Vec::new();
    let mut is_occupied = vec![false; board.inside.len()];
    for (number, &cell) in (1..).zip(&board.pushers) {
        facts.push(format!("(at {} {})", player(number), location(board, cell)));
        is_occupied[cell] = true;
    }
    for (&number, &cell) in board.box_numbers.iter().zip(&board.boxes) {
        facts.push(format!("(at {} {})", stone(number), location(board, cell)));
        is_occupied[cell] = true;
        if board.is_goal(cell) {
            facts.push(format!("(at-goal {})", stone(number)));
        }
    }

    let is_open = |&cell: &usize| board.squares.cells[cell] != Square::Wall;
    for (cell, is_occupied) in is_occupied.into_iter().enumerate() {
        let here = location(board, cell);
        let kind = if board.is_goal(cell) { "IS-GOAL" } else { "IS-NONGOAL" };
        facts.push(format!("({kind} {here})"));
        if !is_open(&cell) {
            continue;
        }
        if !is_occupied {
            facts.push(format!("(clear {here})"));
        }
        for way in Direction::ALL {
            if let Some(next) = board.neighbour(cell, way).filter(is_open) {
                facts.push(format!(
                    "(MOVE-DIR {here} {} {})",
                    location(board, next),
                    direction(way)
                ));
            }
        }
    }
    facts
}

fn player(number: u32) -> String {
    format!("{PLAYER}{number:02}")
}

fn stone(number: u32) -> String {
    format!("{STONE}{number:02}")
}

fn direction(direction: Direction) -> String {
    format!("{DIRECTION}{}", direction.name())
}

/// Both numbers are padded as in the competitions' files, so that plans fit either file.
fn location(board: &Board, cell: usize) -> String {
    let digits = board.squares.width.max(board.squares.height()).to_string().len();
    let (row, column) = board.position(cell);
    format!("{LOCATION}{:0digits$}-{:0digits$}", column + 1, row + 1)
}

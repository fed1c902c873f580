//! Any solution, fast: searches of several styles, in both senses, take turns until two meet.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    Budget, Limit,
    features::{Features, Style},
    fess::Fess,
    maze::{Maze, Sense, WALL},
    plan::Plan,
    positions::{Position, Positions},
    regions, unpacking,
};

const STEADY: Style = Style { is_planned: true, is_tidy: false, is_bold: false, explores: true };
const TIDY: Style = Style { is_tidy: true, is_bold: true, ..STEADY };
const RESTLESS: Style = Style { is_bold: true, explores: false, ..STEADY };
const UNPLANNED: Style = Style { is_planned: false, explores: false, ..STEADY };

/// Each search, and the round in which it joins. Easy levels need only the first two.
const ENTRANTS: [(Sense, Style, usize); 5] = [
    (Sense::Push, TIDY, 0),
    (Sense::Pull, UNPLANNED, 0),
    (Sense::Push, STEADY, 500),
    (Sense::Push, RESTLESS, 500),
    (Sense::Pull, RESTLESS, 500),
];
/// Turns in a round for a search in each sense. Pushing finishes more levels than pulling.
const TURNS: [usize; 2] = [3, 1];

struct Searches<'a> {
    maze: &'a Maze,
    guides: [Features<'a>; 2],
    running: Vec<(Sense, Style, Fess)>,
}

pub(super) fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<Position>>, Limit> {
    let mut searches = Searches::new(maze, budget)?;
    let judge = &mut searches.guides[Sense::Push as usize].judge;
    let mut start = regions::starts(maze, Sense::Push).remove(0);
    judge.enter(&mut start);
    if judge.assess(&start, WALL).is_none() {
        return Ok(None);
    }
    budget.reserve(Fess::weighing_bytes(maze))?;
    let mut round = 0;
    loop {
        for (sense, style, _) in ENTRANTS.into_iter().filter(|&(.., start)| start == round) {
            searches.start(sense, style, budget)?;
        }
        for index in 0..searches.running.len() {
            for _ in 0..TURNS[searches.running[index].0 as usize] {
                if let Break(solution) = searches.take_turn(index, budget)? {
                    return Ok(solution);
                }
            }
        }
        round += 1;
    }
}

impl<'a> Searches<'a> {
    fn new(maze: &'a Maze, budget: &mut Budget) -> Result<Self, Limit> {
        budget.reserve(Sense::BOTH.len() * Features::set_up_bytes(maze))?;
        let guides =
            Sense::BOTH.map(|sense| Features::new(maze, sense, STEADY, budget.cache_bytes()));
        Ok(Self { maze, guides, running: Vec::new() })
    }

    fn start(&mut self, sense: Sense, style: Style, budget: &mut Budget) -> Result<(), Limit> {
        let held = self.bytes();
        budget.allow(held + Fess::starting_bytes(self.maze))?;
        let guide = &mut self.guides[sense as usize];
        if style.is_planned && guide.plan.is_none() {
            let order = unpacking::packing_order(self.maze, sense, budget, held)?;
            guide.plan = Some(Plan::new(self.maze, sense, order));
        }
        guide.style = style;
        self.running.push((sense, style, Fess::new(guide, regions::starts(self.maze, sense))));
        Ok(())
    }

    /// Gives one search a turn. That may end the work, with a solution or with proof of none.
    fn take_turn(
        &mut self,
        index: usize,
        budget: &mut Budget,
    ) -> Result<ControlFlow<Option<Vec<Position>>>, Limit> {
        budget.spend(self.bytes())?;
        if self.running[index].2.is_exhausted() {
            return Ok(Break(None));
        }
        Ok(match self.advance(index) {
            Some(path) => Break(Some(path)),
            None => Continue(()),
        })
    }

    /// Moves one search on. Returns a solution if it meets one of the other sense.
    fn advance(&mut self, index: usize) -> Option<Vec<Position>> {
        let (sense, style, search) = &mut self.running[index];
        let guide = &mut self.guides[*sense as usize];
        guide.style = *style;
        let position = search.advance(guide)?;

        let (sense, _, search) = &self.running[index];
        let mut opposite = self
            .running
            .iter()
            .filter(|other| other.0 != *sense)
            .map(|(.., other)| &other.positions);
        let mut both = [&search.positions, opposite.find(|other| other.find(&position).is_some())?];
        both.rotate_left(*sense as usize);
        Positions::joined(both, &position)
    }

    fn bytes(&self) -> usize {
        let searches = self.running.iter().map(|(.., search)| search.bytes());
        searches.chain(self.guides.iter().map(Features::bytes)).sum()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        strategy::{Strategy, ValueTree},
        test_runner::TestRunner,
    };
    use puzzle_testing::seeded;

    use super::*;
    use crate::{
        game::Game,
        solver::{
            moves,
            tests::{fewest_pushes, unhurried},
        },
        tests::levels,
    };

    /// What one search finds with no help, and the turns that it takes.
    fn alone(maze: &Maze, sense: Sense, style: Style) -> (Option<Vec<Position>>, usize) {
        let mut budget = Budget::new(unhurried());
        let mut searches = Searches::new(maze, &mut budget).unwrap();
        searches.start(sense, style, &mut budget).unwrap();
        // This one never gets a turn. It only holds the positions that the first must reach.
        searches.start(sense.reversed(), UNPLANNED, &mut budget).unwrap();
        let mut turns = 0;
        loop {
            if let Break(solution) = searches.take_turn(0, &mut budget).unwrap() {
                return (solution, turns);
            }
            turns += 1;
        }
    }

    #[test]
    fn each_search_alone_agrees_with_plain_search() {
        let mut runner = TestRunner::new(seeded(1));
        let mut solved = [0; ENTRANTS.len()];
        // Proofs that took a search, and not just a look at the first position.
        let mut refuted = [0; ENTRANTS.len()];
        for _ in 0..1500 {
            let level = levels().new_tree(&mut runner).unwrap().current();
            let game = Game::new(&level.board);
            let Some(maze) = Maze::new(&game).unwrap().filter(|_| !game.is_solved()) else {
                continue;
            };
            let is_solvable = fewest_pushes(&level.board).is_some();
            for (index, (sense, style, _)) in ENTRANTS.into_iter().enumerate() {
                let (solution, turns) = alone(&maze, sense, style);
                assert_eq!(solution.is_some(), is_solvable, "{sense:?} {style:?} on\n{level}");
                if let Some(path) = solution {
                    assert!(moves::play(game.clone(), &maze, &path).is_solved(), "{level}");
                    solved[index] += 1;
                } else if turns > 0 {
                    refuted[index] += 1;
                }
            }
        }
        assert!(solved.iter().all(|&levels| levels >= 300), "{solved:?}");
        assert!(refuted.iter().all(|&levels| levels >= 10), "{refuted:?}");
    }
}

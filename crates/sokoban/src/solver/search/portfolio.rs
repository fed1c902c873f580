//! Any solution, fast: an *algorithm portfolio* of FESS searches.
//!
//! Searches of several styles, forward and backward, take turns until two of opposite directions
//! reach the same position, or one runs out of moves.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    features::{Features, Novelty, Style},
    fess::Fess,
    packing_order,
    transposition_table::TranspositionTable,
};
use crate::solver::{
    analysis::regions,
    budget::{Budget, Limit},
    heuristics::{packing_plan::PackingPlan, rating::Rating},
    maze::{Maze, SearchDirection, WALL},
    position::Position,
};

const BASIC: Style = Style {
    follows_plan: true,
    penalises_targets: false,
    allows_trade_offs: false,
    novelty: Novelty::Floor,
};
const STRICT_ORDER: Style = Style { penalises_targets: true, allows_trade_offs: true, ..BASIC };
const NEW_PAIRS: Style = Style { allows_trade_offs: true, novelty: Novelty::BoxPairs, ..BASIC };
const UNPLANNED: Style = Style { follows_plan: false, novelty: Novelty::BoxPairs, ..BASIC };

/// Easy levels are solved before this round, and so never pay for the searches that start in it.
const LATE_ROUND: usize = 500;

struct Member {
    direction: SearchDirection,
    style: Style,
    first_round: usize,
}

const PORTFOLIO: [Member; 5] = [
    Member { direction: SearchDirection::Forward, style: STRICT_ORDER, first_round: 0 },
    Member { direction: SearchDirection::Backward, style: UNPLANNED, first_round: 0 },
    Member { direction: SearchDirection::Forward, style: BASIC, first_round: LATE_ROUND },
    Member { direction: SearchDirection::Forward, style: NEW_PAIRS, first_round: LATE_ROUND },
    Member { direction: SearchDirection::Backward, style: NEW_PAIRS, first_round: LATE_ROUND },
];

/// Pushing finishes more levels than pulling, so it gets more of the time.
fn turns_per_round(direction: SearchDirection) -> usize {
    match direction {
        SearchDirection::Forward => 3,
        SearchDirection::Backward => 1,
    }
}

struct Running {
    direction: SearchDirection,
    style: Style,
    fess: Fess<Rating>,
}

struct Searches<'a> {
    maze: &'a Maze,
    /// One for each direction.
    guides: [Features<'a>; 2],
    running: Vec<Running>,
}

/// The positions of some solution, or `None` if there is no solution.
pub(crate) fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<Position>>, Limit> {
    let mut searches = Searches::new(maze, budget)?;
    let evaluator = &mut searches.guides[SearchDirection::Forward as usize].evaluator;
    let mut start = regions::starts(maze, SearchDirection::Forward).remove(0);
    evaluator.normalise(&mut start);
    if evaluator.evaluate(&start, WALL).is_none() {
        return Ok(None);
    }
    budget.reserve(Fess::<Rating>::weighing_bytes(maze))?;
    let mut round = 0;
    loop {
        for member in PORTFOLIO.iter().filter(|member| member.first_round == round) {
            searches.start(member.direction, member.style, budget)?;
        }
        for index in 0..searches.running.len() {
            for _ in 0..turns_per_round(searches.running[index].direction) {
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
        budget.reserve(SearchDirection::BOTH.len() * Features::set_up_bytes(maze))?;
        let guides = SearchDirection::BOTH
            .map(|direction| Features::new(maze, direction, BASIC, budget.cache_bytes()));
        Ok(Self { maze, guides, running: Vec::new() })
    }

    fn start(
        &mut self,
        direction: SearchDirection,
        style: Style,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let held = self.bytes();
        budget.allow(held + Fess::<Rating>::starting_bytes(self.maze))?;
        let guide = &mut self.guides[direction as usize];
        if style.follows_plan && guide.plan.is_none() {
            let order = packing_order::find(self.maze, direction, budget, held)?;
            guide.plan = Some(PackingPlan::new(self.maze, direction, order));
        }
        guide.style = style;
        let fess = Fess::new(guide, regions::starts(self.maze, direction));
        self.running.push(Running { direction, style, fess });
        Ok(())
    }

    /// Gives one search a turn. That may end the work, with a solution or with proof of none.
    fn take_turn(
        &mut self,
        index: usize,
        budget: &mut Budget,
    ) -> Result<ControlFlow<Option<Vec<Position>>>, Limit> {
        budget.spend(self.bytes())?;
        if self.running[index].fess.is_exhausted() {
            return Ok(Break(None));
        }
        Ok(match self.advance(index) {
            Some(path) => Break(Some(path)),
            None => Continue(()),
        })
    }

    /// Moves one search on. Returns a solution if it meets one of the other direction.
    fn advance(&mut self, index: usize) -> Option<Vec<Position>> {
        let own = &mut self.running[index];
        let guide = &mut self.guides[own.direction as usize];
        guide.style = own.style;
        let position = own.fess.advance(guide)?;

        let own = &self.running[index];
        let mut opposite = self.running.iter().filter(|other| other.direction != own.direction);
        let other = opposite.find(|other| other.fess.table.find(&position).is_some())?;
        match own.direction {
            SearchDirection::Forward => {
                TranspositionTable::join_paths(&own.fess.table, &other.fess.table, &position)
            }
            SearchDirection::Backward => {
                TranspositionTable::join_paths(&other.fess.table, &own.fess.table, &position)
            }
        }
    }

    fn bytes(&self) -> usize {
        let searches = self.running.iter().map(|search| search.fess.bytes());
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
            budget::Clock,
            moves,
            tests::{fewest_pushes, unhurried},
        },
        tests::levels,
    };

    /// What one search finds with no help, and the turns that it takes.
    fn alone(
        maze: &Maze,
        direction: SearchDirection,
        style: Style,
    ) -> (Option<Vec<Position>>, usize) {
        let mut budget = unhurried().budget(Clock::start());
        let mut searches = Searches::new(maze, &mut budget).unwrap();
        searches.start(direction, style, &mut budget).unwrap();
        // This one never gets a turn. It only holds the positions that the first must reach.
        searches.start(direction.reversed(), UNPLANNED, &mut budget).unwrap();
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
        let mut solved = [0; PORTFOLIO.len()];
        // Proofs that took a search, and not just a look at the first position.
        let mut refuted = [0; PORTFOLIO.len()];
        for _ in 0..1500 {
            let level = levels().new_tree(&mut runner).unwrap().current();
            let game = Game::new(&level.board);
            if game.is_solved() {
                continue;
            }
            let Some(maze) = Maze::new(&game).unwrap() else { continue };
            let is_solvable = fewest_pushes(&level.board).is_some();
            for (index, Member { direction, style, .. }) in PORTFOLIO.into_iter().enumerate() {
                let (solution, turns) = alone(&maze, direction, style);
                assert_eq!(solution.is_some(), is_solvable, "{direction:?} {style:?} on\n{level}");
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

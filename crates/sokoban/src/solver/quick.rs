//! Any solution, fast: searches of several styles, in both senses, take turns until two meet.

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
    let mut guides = Sense::BOTH.map(|sense| Features::new(maze, sense, STEADY));
    let (judge, mut start) = (&mut guides[0].judge, regions::starts(maze, Sense::Push).remove(0));
    judge.enter(&mut start);
    if judge.assess(&start, WALL).is_none() {
        return Ok(None);
    }
    let (mut searches, mut round) = (Searches { maze, guides, running: Vec::new() }, 0);
    loop {
        for (sense, style, _) in ENTRANTS.into_iter().filter(|&(.., start)| start == round) {
            searches.start(sense, style, budget)?;
        }
        for index in 0..searches.running.len() {
            for _ in 0..TURNS[searches.running[index].0 as usize] {
                budget.spend(searches.bytes())?;
                if searches.running[index].2.is_exhausted() {
                    return Ok(None);
                } else if let Some(path) = searches.advance(index) {
                    return Ok(Some(path));
                }
            }
        }
        round += 1;
    }
}

impl Searches<'_> {
    fn start(&mut self, sense: Sense, style: Style, budget: &mut Budget) -> Result<(), Limit> {
        let guide = &mut self.guides[sense as usize];
        if style.is_planned && guide.plan.is_none() {
            let order = unpacking::packing_order(self.maze, sense, budget)?;
            guide.plan = Some(Plan::new(self.maze, sense, order));
        }
        guide.style = style;
        self.running.push((sense, style, Fess::new(guide, regions::starts(self.maze, sense))));
        Ok(())
    }

    /// Gives one search a turn. Returns a solution if it meets one of the other sense.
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
        searches.chain(self.guides.iter().map(|guide| guide.judge.bytes())).sum()
    }
}

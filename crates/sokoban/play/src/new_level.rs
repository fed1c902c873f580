//! Generated levels, in a few grades of difficulty.

use sokoban_generator::{Generator, Request};
use sokoban_rules::{Error, Level};

use crate::Progress;

/// A grade has an endless series of levels, which is the same for every player. So a level that was
/// left half played is found again, though no file holds it.
#[derive(Debug, Clone, Copy)]
pub struct Grade {
    /// Such as `Easy`.
    pub name: &'static str,
    side: usize,
    boxes: usize,
    min_pushes: usize,
    max_pushes: usize,
}

impl Grade {
    /// From the easiest up.
    pub const ALL: [Self; 3] = [
        Self { name: "Easy", side: 8, boxes: 2, min_pushes: 6, max_pushes: 12 },
        Self { name: "Medium", side: 9, boxes: 3, min_pushes: 14, max_pushes: 24 },
        Self { name: "Hard", side: 10, boxes: 4, min_pushes: 26, max_pushes: 40 },
    ];

    /// What its levels are like.
    pub fn description(&self) -> String {
        format!("{} boxes, {} to {} pushes", self.boxes, self.min_pushes, self.max_pushes)
    }

    /// Its first level that the player has not solved, and that is not among the `titles` at hand.
    pub fn new_level(&self, progress: &Progress, titles: &[&str]) -> Result<Level, Error> {
        let mut generator = Generator::new(Request {
            rows: self.side,
            columns: self.side,
            boxes: self.boxes,
            min_pushes: self.min_pushes,
            max_pushes: Some(self.max_pushes),
            ..Request::default()
        })?;
        let mut number = 0;
        loop {
            number += 1;
            let new = generator.next_level()?;
            let title = format!("{} {number}", self.name);
            if !titles.contains(&title.as_str()) && progress.bests(&new.level()).is_none() {
                let comment = format!("It can be done in {} pushes.", new.fewest_pushes);
                return format!("{}\nTitle: {title}\nComment: {comment}", new.board).parse();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use sokoban_solver::{Solver, Verdict};

    use super::*;
    use crate::Round;

    #[test]
    fn a_new_level_is_the_first_of_its_grade_that_is_neither_solved_nor_at_hand() {
        for grade in Grade::ALL {
            let mut progress = Progress::default();
            let first = grade.new_level(&progress, &[]).unwrap();
            let Verdict::Solved(solution) = Solver::new().optimal(true).solve(&first) else {
                panic!()
            };
            let comment = format!("It can be done in {} pushes.", solution.pushes());
            assert_eq!(crate::comment(&first), Some(comment.as_str()));

            let mut round = Round::new(&first);
            round.paste(&solution.lurd()).unwrap();
            progress.keep(&round, 0);
            let next = grade.new_level(&progress, &[&format!("{} 2", grade.name)]).unwrap();
            assert_eq!(next.title().unwrap(), format!("{} 3", grade.name));
        }
    }
}

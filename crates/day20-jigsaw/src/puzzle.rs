//! The puzzle as the shared crates see it: text in, both answers out.

use puzzle_core::{Answers, Part, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{Jigsaw, Pattern, generate, model::OrientedTile, part1, reference};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct JurassicJigsaw;

#[derive(Default)]
pub struct Rules(pub(crate) Option<Pattern>);

impl Rules {
    pub(crate) fn pattern(&self) -> &Pattern {
        self.0.as_ref().unwrap_or(Pattern::sea_monster())
    }
}

impl Puzzle for JurassicJigsaw {
    const NAME: &str = crate::NAME;
    const SAMPLE: &str = include_str!("sample.txt");

    type Model = Jigsaw;
    type Rules = Rules;
    type Shape = generate::Shape;

    fn parse(input: &[u8]) -> Result<Jigsaw> {
        crate::parse(input)
    }

    fn solve(jigsaw: &Jigsaw, rules: &Rules, parts: Parts, _: &Progress) -> Result<Answers> {
        let sightings = jigsaw.image().hunt(rules.pattern());
        let mut answers = Answers::both(part1(jigsaw), sightings.roughness());
        if sightings.count() == 0 && parts.has(Part::Two) {
            answers
                .notes
                .push("there is no monster in any orientation, so part 2 counts every `#`".into());
        }
        if let Some(doubt) = jigsaw.doubt(rules.pattern()) {
            answers.warnings.push(doubt.to_string());
        }
        Ok(answers)
    }

    fn reference(jigsaw: &Jigsaw) -> Answers {
        let tiles = (0..)
            .zip(&jigsaw.tiles.ids)
            .map(|(tile, &id)| (id, jigsaw.tiles.cells(OrientedTile::as_given(tile))));
        let answers =
            reference::answers(&tiles.collect::<Vec<_>>(), &Pattern::sea_monster().cells, 1);
        answers.first().map(|&(part1, part2)| Answers::both(part1, part2)).unwrap_or_default()
    }

    fn generate(random: &mut Random, size: Option<usize>, shape: &Self::Shape) -> Result<String> {
        generate::tiles(random, size, shape)
    }
}

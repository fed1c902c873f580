//! The bricks fall and are judged. Then one is taken out, and its chain reaction follows.

use itertools::{Itertools, izip};
use puzzle_core::{Part, Progress};
use puzzle_draw::{
    Request, Scene, Show, Tile,
    colour::{self, Rgb},
};
use puzzle_parse::{Result, count};

use super::{
    isometric::{Camera, GROUND},
    naming::{Choice, name},
};
use crate::{Brick, Slabs, Snapshot, brick::Z, landing::Landing, part1};

/// The most bricks drawn.
const MAX_DRAWN: usize = 10_000;
/// The most steps for a fall, for a pause, and for a chain reaction to spread.
const FALL: usize = 30;
const PAUSE: usize = 8;
const SPREAD: usize = 20;

/// What a brick is at some moment. Each has four tiles, one for each face.
#[derive(Clone, Copy)]
enum Role {
    Ground,
    Plain,
    Safe,
    Bearing,
    Chosen,
    Doomed,
}

/// One step of the animation.
#[derive(Clone, Copy)]
enum Moment {
    /// This much of the way through the first fall, from 0 to 1.
    Falling(f64),
    Judged,
    /// This many bricks are known to fall without the chosen one.
    Spreading(usize),
    Collapsing(f64),
}

struct Story<'a> {
    snapshot: &'a Snapshot,
    landing: Landing,
    /// The bottom of each brick before it falls.
    starts: Vec<i64>,
    chosen: usize,
    /// Each brick's place in the chosen one's chain reaction.
    places: Vec<usize>,
    /// The bottom of each brick once the chosen one is gone.
    ruin: Vec<i64>,
}

impl Show for Slabs {
    type View = Choice;

    fn scene<'a>(
        snapshot: &'a Snapshot,
        (): &'a (),
        request: Request<Choice>,
        _: &Progress,
    ) -> Result<Scene<'a>> {
        let Request { parts, view, medium } = request;
        let asked = view.find(snapshot)?;
        let reacts = asked.is_some()
            || parts.0 == Some(Part::Two)
            || (medium.has_steps && parts.has(Part::Two));
        let story = Story::new(snapshot, asked);
        let moments = match (medium.has_steps, reacts) {
            (true, _) => story.moments(reacts),
            (false, true) => vec![Moment::Spreading(story.landing.falls(story.chosen))],
            (false, false) => vec![Moment::Judged],
        };
        let camera = if medium.has_steps {
            Camera::new(snapshot.bricks().iter().copied(), medium.is_text)
        } else {
            Camera::new(story.landing.at_rest(snapshot.bricks()), medium.is_text)
        };
        let stride = snapshot.bricks().len().div_ceil(MAX_DRAWN);
        let notes = [
            (camera.grain != [1; 3]).then(|| {
                format!(
                    "the tower is scaled down: a cube in the picture is {} real ones",
                    camera.grain.iter().join(" × ")
                )
            }),
            (stride > 1).then(|| format!("one brick in {stride} is drawn")),
        ];
        let title = if camera.sections > 1 {
            "Slabs, in sections that stack from left to right"
        } else {
            "Slabs"
        };
        let tiles = tiles(medium.has_steps || !reacts, reacts);
        let mut scene =
            Scene::new(title, camera.size(), tiles, moments.len() - 1, move |step, canvas| {
                let moment = moments[step];
                let pixels = camera.view(story.bricks(moment).step_by(stride));
                canvas.paint(|row, column| match pixels[(row, column)] {
                    None => 0,
                    Some((GROUND, face)) => 1 + 4 * Role::Ground as usize + face as usize,
                    Some((brick, face)) => {
                        1 + 4 * story.role(brick as usize, moment) as usize + face as usize
                    }
                });
                story.caption(moment)
            });
        scene.notes.extend(notes.into_iter().flatten());
        Ok(scene)
    }
}

fn tiles(judges: bool, reacts: bool) -> Vec<Tile> {
    let faces = |paint: Rgb, glyphs: &str, meaning: Option<&'static str>| {
        let shades = [
            colour::mix(paint, colour::WHITE, 30),
            paint,
            colour::mix(paint, colour::NIGHT, 30),
            colour::mix(paint, colour::NIGHT, 70),
        ];
        let mut faces = shades
            .into_iter()
            .zip(glyphs.chars().cycle())
            .map(|(shade, glyph)| Tile::flat(shade, glyph))
            .collect_vec();
        if let Some(meaning) = meaning {
            faces[1] = faces[1].clone().meaning(meaning);
        }
        faces
    };
    [
        vec![Tile::flat(colour::NIGHT, ' ')],
        faces(colour::FLOOR, ".", None),
        faces(colour::STONE, "-+|", reacts.then_some("other")),
        faces(colour::SKY, "~oc", judges.then_some("safe")),
        faces(colour::VERMILION, "=#H", judges.then_some("load-bearing")),
        faces(colour::WHITE, "@", reacts.then_some("taken out")),
        faces(colour::YELLOW, "^vV", reacts.then_some("would fall")),
    ]
    .concat()
}

impl<'a> Story<'a> {
    /// Unless one is `asked` for, the chosen brick is the one that brings down the most.
    fn new(snapshot: &'a Snapshot, asked: Option<usize>) -> Self {
        let bricks = snapshot.bricks();
        let landing = Landing::new(bricks, |_, _| ());
        let chosen =
            asked.or((0..bricks.len()).max_by_key(|&brick| landing.falls(brick))).unwrap_or(0);
        let ruin = landing.bottoms_without(bricks, chosen);
        let mut places = vec![usize::MAX; bricks.len()];
        for (place, brick) in landing.chain_reaction(chosen).into_iter().enumerate() {
            places[brick] = place;
        }
        let starts = bricks.iter().map(|brick| brick.low[Z]).collect();
        Self { snapshot, landing, starts, chosen, places, ruin }
    }

    fn moments(&self, reacts: bool) -> Vec<Moment> {
        let fall = |from, to| {
            let steps = farthest_drop(from, to).saturating_mul(2).clamp(1, FALL as i64);
            (0..=steps).map(move |step| step as f64 / steps as f64)
        };
        let mut moments =
            fall(&self.starts, &self.landing.bottoms).map(Moment::Falling).collect_vec();
        moments.extend(vec![Moment::Judged; if reacts { PAUSE } else { 1 }]);
        if reacts {
            let doomed = self.landing.falls(self.chosen);
            let steps = doomed.clamp(1, SPREAD);
            moments.extend((0..=steps).map(|step| Moment::Spreading(doomed * step / steps)));
            moments.extend(fall(&self.landing.bottoms, &self.ruin).map(Moment::Collapsing));
        }
        moments
    }

    fn bricks(&self, moment: Moment) -> impl Iterator<Item = (usize, Brick)> {
        let settled = &self.landing.bottoms;
        let (from, to, time) = match moment {
            Moment::Falling(time) => (&self.starts, settled, time),
            Moment::Collapsing(time) => (settled, &self.ruin, time),
            _ => (settled, settled, 1.0),
        };
        // All fall alike until they land, so none passes through another.
        let drop = if time < 1.0 {
            (farthest_drop(from, to) as f64 * time * time) as i64
        } else {
            i64::MAX
        };
        let bricks = izip!(self.snapshot.bricks(), from, to)
            .map(move |(brick, &from, &to)| brick.at_height(to.max(from - drop)));
        bricks.enumerate().filter(move |&(brick, _)| {
            brick != self.chosen || !matches!(moment, Moment::Collapsing(_))
        })
    }

    fn role(&self, brick: usize, moment: Moment) -> Role {
        match moment {
            Moment::Falling(_) | Moment::Judged if self.landing.falls(brick) == 0 => Role::Safe,
            Moment::Falling(_) | Moment::Judged => Role::Bearing,
            _ if brick == self.chosen => Role::Chosen,
            Moment::Spreading(known) if self.places[brick] < known => Role::Doomed,
            Moment::Collapsing(_) if self.places[brick] < usize::MAX => Role::Doomed,
            _ => Role::Plain,
        }
    }

    fn caption(&self, moment: Moment) -> String {
        let (bricks, chosen) =
            (count(self.places.len(), "brick"), name(self.snapshot, self.chosen));
        match moment {
            Moment::Falling(_) => format!("{bricks}, falling"),
            Moment::Judged => format!("It is safe to remove {} of {bricks}", part1(self.snapshot)),
            Moment::Spreading(known) => {
                format!("Without brick {chosen}, {} would fall", count(known, "other"))
            }
            Moment::Collapsing(_) => format!(
                "Brick {chosen} is taken out, and brings down {}",
                count(self.landing.falls(self.chosen), "other")
            ),
        }
    }
}

fn farthest_drop(from: &[i64], to: &[i64]) -> i64 {
    from.iter().zip(to).map(|(from, to)| from - to).max().unwrap_or(0)
}

//! The bricks fall, marked as safe or load-bearing. Then one is taken out, and others follow it.

use itertools::{Itertools, izip};
use puzzle_core::{Part, Progress};
use puzzle_draw::{
    Request, Scene, Show, Tile,
    colour::{self, Rgb},
};
use puzzle_parse::{Result, count};

use super::{
    isometric::{Camera, Face, GROUND},
    naming::{Choice, name},
};
use crate::{Brick, Slabs, Snapshot, model::Z, part1, tower::Landing};

/// The most bricks drawn.
const MAX_DRAWN: usize = 10_000;
/// The most steps for a fall, for a pause, and for a chain reaction to spread.
const FALL: usize = 30;
const PAUSE: usize = 8;
const SPREAD: usize = 20;

/// The tile where no brick shows.
const BACKGROUND: usize = 0;
/// The kinds of [`Face`].
const FACES: usize = 4;

/// What a brick is at some moment. Each has four tiles, one for each face.
#[derive(Clone, Copy)]
enum Role {
    Ground,
    Plain,
    Safe,
    Bearing,
    Chosen,
    WouldFall,
}

impl Role {
    /// The index in [`tiles`] of this role's `face`. The background comes before them all.
    fn tile(self, face: Face) -> usize {
        BACKGROUND + 1 + FACES * self as usize + face as usize
    }
}

/// One step of the animation.
#[derive(Clone, Copy)]
enum Moment {
    /// This much of the way through the first fall, from 0 to 1.
    Falling(f64),
    AtRest,
    /// This many bricks are known to fall without the chosen one.
    Spreading(usize),
    Collapsing(f64),
}

struct Animation<'a> {
    snapshot: &'a Snapshot,
    landing: Landing,
    /// The bottom of each brick before it falls.
    starts: Vec<i64>,
    chosen: usize,
    /// Each brick's place in the chosen one's chain reaction.
    places: Vec<usize>,
    /// The bottom of each brick once the chosen one is gone.
    collapsed: Vec<i64>,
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
        let shows_reaction = asked.is_some()
            || parts.0 == Some(Part::Two)
            || (medium.has_steps && parts.has(Part::Two));
        let animation = Animation::new(snapshot, asked);
        let moments = if medium.has_steps {
            animation.moments(shows_reaction)
        } else if shows_reaction {
            vec![Moment::Spreading(animation.landing.falls(animation.chosen))]
        } else {
            vec![Moment::AtRest]
        };
        let camera = if medium.has_steps {
            Camera::new(snapshot.bricks().iter().copied(), medium.is_text)
        } else {
            Camera::new(animation.landing.at_rest(snapshot.bricks()), medium.is_text)
        };
        let stride = snapshot.bricks().len().div_ceil(MAX_DRAWN);
        let mut notes = Vec::new();
        if camera.scale != [1; 3] {
            let scale = camera.scale.iter().join(" × ");
            notes.push(format!(
                "the tower is scaled down: a cube in the picture is {scale} real ones"
            ));
        }
        if stride > 1 {
            notes.push(format!("one brick in {stride} is drawn"));
        }
        let title = if camera.sections > 1 {
            "Slabs, in sections that stack from left to right"
        } else {
            "Slabs"
        };
        let tiles = tiles(medium.has_steps || !shows_reaction, shows_reaction);
        let mut scene =
            Scene::new(title, camera.size(), tiles, moments.len() - 1, move |step, canvas| {
                let moment = moments[step];
                let pixels = camera.view(animation.bricks(moment).step_by(stride));
                canvas.paint(|row, column| match pixels[(row, column)] {
                    None => BACKGROUND,
                    Some((GROUND, face)) => Role::Ground.tile(face),
                    Some((brick, face)) => animation.role(brick as usize, moment).tile(face),
                });
                animation.caption(moment)
            });
        scene.notes.extend(notes);
        Ok(scene)
    }
}

fn tiles(shows_safety: bool, shows_reaction: bool) -> Vec<Tile> {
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
            // The legend shows the face that has the unshaded colour.
            let left = Face::Left as usize;
            faces[left] = faces[left].clone().meaning(meaning);
        }
        faces
    };
    let if_safety = |meaning| if shows_safety { Some(meaning) } else { None };
    let if_reaction = |meaning| if shows_reaction { Some(meaning) } else { None };
    // In the order of `Role`.
    [
        vec![Tile::flat(colour::NIGHT, ' ')],
        faces(colour::FLOOR, ".", None),
        faces(colour::STONE, "-+|", if_reaction("other")),
        faces(colour::SKY, "~oc", if_safety("safe")),
        faces(colour::VERMILION, "=#H", if_safety("load-bearing")),
        faces(colour::WHITE, "@", if_reaction("taken out")),
        faces(colour::YELLOW, "^vV", if_reaction("would fall")),
    ]
    .concat()
}

impl<'a> Animation<'a> {
    /// Unless one is `asked` for, the chosen brick is the one that brings down the most.
    fn new(snapshot: &'a Snapshot, asked: Option<usize>) -> Self {
        let bricks = snapshot.bricks();
        let landing = Landing::new(bricks, |_, _| ());
        let chosen =
            asked.or((0..bricks.len()).max_by_key(|&brick| landing.falls(brick))).unwrap_or(0);
        let collapsed = landing.bottoms_without(bricks, chosen);
        let mut places = vec![usize::MAX; bricks.len()];
        for (place, brick) in landing.chain_reaction(chosen).into_iter().enumerate() {
            places[brick] = place;
        }
        let starts = bricks.iter().map(|brick| brick.low[Z]).collect();
        Self { snapshot, landing, starts, chosen, places, collapsed }
    }

    fn moments(&self, shows_reaction: bool) -> Vec<Moment> {
        let fall = |from, to| {
            let steps = farthest_drop(from, to).saturating_mul(2).clamp(1, FALL as i64);
            (0..=steps).map(move |step| step as f64 / steps as f64)
        };
        let mut moments =
            fall(&self.starts, &self.landing.bottoms).map(Moment::Falling).collect_vec();
        moments.extend(vec![Moment::AtRest; if shows_reaction { PAUSE } else { 1 }]);
        if shows_reaction {
            let falling = self.landing.falls(self.chosen);
            let steps = falling.clamp(1, SPREAD);
            moments.extend((0..=steps).map(|step| Moment::Spreading(falling * step / steps)));
            moments.extend(fall(&self.landing.bottoms, &self.collapsed).map(Moment::Collapsing));
        }
        moments
    }

    fn bricks(&self, moment: Moment) -> impl Iterator<Item = (usize, Brick)> {
        let settled = &self.landing.bottoms;
        let (from, to, time) = match moment {
            Moment::Falling(time) => (&self.starts, settled, time),
            Moment::Collapsing(time) => (settled, &self.collapsed, time),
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
            Moment::Falling(_) | Moment::AtRest if self.landing.falls(brick) == 0 => Role::Safe,
            Moment::Falling(_) | Moment::AtRest => Role::Bearing,
            _ if brick == self.chosen => Role::Chosen,
            Moment::Spreading(known) if self.places[brick] < known => Role::WouldFall,
            Moment::Collapsing(_) if self.places[brick] < usize::MAX => Role::WouldFall,
            _ => Role::Plain,
        }
    }

    fn caption(&self, moment: Moment) -> String {
        let bricks = count(self.places.len(), "brick");
        let chosen = name(self.snapshot, self.chosen);
        match moment {
            Moment::Falling(_) => format!("{bricks}, falling"),
            Moment::AtRest => format!("It is safe to remove {} of {bricks}", part1(self.snapshot)),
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

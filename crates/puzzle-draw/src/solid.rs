//! A tower of bricks that the HTML player draws for itself, so that it can be turned.
//!
//! Everything that the player says or colours is worked out beforehand, so it needs no rules.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::colour::Rgb;

/// Bricks, and their heights and colours at each recorded step. Triples are x, y and z.
#[derive(Debug, Clone)]
pub struct Solid {
    /// The drawn cubes along each axis, enough for every frame.
    pub size: [usize; 3],
    /// The real coordinates of the first drawn cube.
    pub origin: [i64; 3],
    /// Real cubes to each drawn one.
    pub grain: [i64; 3],
    /// The meaning and colour of each role that a brick can have.
    pub roles: Vec<(&'static str, Rgb)>,
    /// The role of a brick that the user chooses.
    pub chosen_role: usize,
    /// The role of the bricks that fall without it.
    pub falling_role: usize,
    /// The role of the rest.
    pub other_role: usize,
    /// The bricks that are drawn.
    pub bricks: Vec<SolidBrick>,
    /// Indices of `bricks`, each followed at once by all that fall without it.
    pub order: Vec<usize>,
    /// For each recorded step, the pose of each brick.
    pub frames: Vec<Vec<Pose>>,
    /// The index of a frame in which every brick has landed and is shown.
    pub settled: usize,
}

/// What stays the same about one brick of a [`Solid`].
#[derive(Debug, Clone)]
pub struct SolidBrick {
    /// What is written on it.
    pub name: String,
    /// Its line in the input.
    pub line: usize,
    /// Its least x and y, in drawn cubes.
    pub low: [usize; 2],
    /// Its length along each axis, in drawn cubes.
    pub size: [usize; 3],
    /// What pointing at it says.
    pub detail: String,
    /// What choosing it says.
    pub caption: String,
    /// Where the bricks that fall without it are in [`Solid::order`].
    pub chain: Range<usize>,
}

/// One brick of a [`Solid`] at one step.
#[derive(Debug, Clone, Copy)]
pub struct Pose {
    /// Its lowest drawn level, from 0.
    pub level: usize,
    /// An index of [`Solid::roles`], unless it is not shown.
    pub role: Option<usize>,
}

/// The role in JSON of a brick that is not shown.
const NOT_SHOWN: i64 = -1;

impl Solid {
    /// As the player reads it. Real coordinates are strings, since JavaScript would round them.
    pub(crate) fn json(&self) -> Value {
        let role =
            |(meaning, colour): &(&str, Rgb)| json!({ "meaning": meaning, "colour": colour });
        json!({
            "size": self.size,
            "origin": self.origin.map(|coordinate| coordinate.to_string()),
            "grain": self.grain.map(|cubes| cubes.to_string()),
            "roles": self.roles.iter().map(role).collect_vec(),
            "chosenRole": self.chosen_role,
            "fallingRole": self.falling_role,
            "otherRole": self.other_role,
            "bricks": self.bricks.iter().map(SolidBrick::json).collect_vec(),
            "order": self.order,
            "frames": self.frames.iter().map(|poses| frame_json(poses)).collect_vec(),
            "settled": self.settled,
        })
    }
}

impl SolidBrick {
    fn json(&self) -> Value {
        json!({
            "name": self.name,
            "line": self.line,
            "low": self.low,
            "size": self.size,
            "detail": self.detail,
            "caption": self.caption,
            "chain": [self.chain.start, self.chain.end],
        })
    }
}

fn frame_json(poses: &[Pose]) -> Value {
    let role = |pose: &Pose| pose.role.map_or(NOT_SHOWN, |role| role as i64);
    json!({
        "z": poses.iter().map(|pose| pose.level).collect_vec(),
        "role": poses.iter().map(role).collect_vec(),
    })
}

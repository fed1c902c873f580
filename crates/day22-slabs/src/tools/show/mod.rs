//! The bricks fall, marked as safe or load-bearing. Then one is taken out, and others follow it.

mod animation;
mod isometric;
mod layout;
mod names;
mod panel;
mod side;
mod solid;
mod space;
mod tiles;
mod view;

use std::rc::Rc;

use itertools::Itertools;
use puzzle_core::{Part, Progress};
use puzzle_draw::{Canvas, Request, Scene, Show};
use puzzle_parse::Result;

use self::{
    animation::{Animation, Moment},
    layout::Layout,
    space::Space,
    tiles::Legend,
    view::Pixel,
};
use super::naming::{Choice, name};
use crate::{Slabs, Snapshot};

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
        let animation = Rc::new(Animation::new(snapshot, asked, shows_reaction, medium.has_steps));
        let space = if medium.has_steps {
            Space::around(snapshot.bricks().iter().copied())
        } else {
            Space::around(animation.landing.at_rest(snapshot.bricks()))
        };
        let layout = if medium.is_text {
            let lengths = animation.drawn().map(|brick| name(snapshot, brick).chars().count());
            Layout::for_text(space, lengths.max().unwrap_or(1))
        } else {
            Layout::for_pixels(space)
        };
        let legend = Legend {
            is_text: medium.is_text,
            has_isometric_view: layout.has_isometric_view,
            shows_safety: medium.has_steps || !shows_reaction,
            shows_reaction,
        };

        let title = if layout.sections > 1 {
            "Slabs, each view in sections that stack from left to right"
        } else {
            "Slabs"
        };
        let painted = Rc::clone(&animation);
        let steps = animation.moments.len() - 1;
        let mut scene =
            Scene::new(title, layout.size(), legend.tiles(), steps, move |step, canvas| {
                let moment = painted.moments[step];
                paint(&painted, moment, &layout, canvas);
                painted.caption(moment)
            });
        if space.grain != [1; 3] {
            let grain = space.grain.iter().join(" × ");
            scene.notes.push(format!(
                "the tower is scaled down: a cube in the picture is {grain} real ones"
            ));
        }
        if animation.stride > 1 {
            scene.notes.push(format!("one brick in {} is drawn", animation.stride));
        }
        Ok(scene.with_solid(move |steps| solid::solid(&animation, space, steps)))
    }
}

fn paint(animation: &Animation, moment: Moment, layout: &Layout, canvas: &mut Canvas) {
    let shown = animation.drawn().filter(|&brick| animation.is_shown(brick, moment));
    let bricks = shown.map(|brick| (brick, animation.position(brick, moment)));
    let chosen = animation.marked(moment).map(|brick| (brick, animation.position(brick, moment)));
    let picture = layout.draw(bricks, chosen, |brick| name(animation.snapshot, brick));
    canvas.paint(|row, column| match picture.pixels[(row, column)] {
        Pixel::Background => tiles::BACKGROUND,
        Pixel::Empty => tiles::EMPTY,
        Pixel::Ground => tiles::GROUND,
        Pixel::Ghost => tiles::GHOST,
        Pixel::Brick(brick, face) => animation.role(brick as usize, moment).tile(face),
    });
    for label in picture.labels {
        canvas.label(label);
    }
}

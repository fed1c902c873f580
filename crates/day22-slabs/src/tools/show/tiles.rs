//! The colours and symbols of the pictures, and what the legend says of them.

use puzzle_draw::{
    Tile,
    colour::{self, Rgb},
};

use super::view::Face;

/// Indices into [`Legend::tiles`].
pub(super) const BACKGROUND: usize = 0;
pub(super) const EMPTY: usize = 1;
pub(super) const GROUND: usize = 2;
pub(super) const GHOST: usize = 3;
const FIRST_OF_ROLES: usize = 4;

/// Okabe and Ito's reddish purple, which no role has.
const GHOST_COLOUR: Rgb = [0xcc, 0x79, 0xa7];

/// What a brick is marked as at some moment. Each role has a tile for each [`Face`].
#[derive(Clone, Copy)]
pub(super) enum Role {
    Safe,
    Bearing,
    Chosen,
    WouldFall,
    Other,
}

impl Role {
    pub(super) const ALL: [Self; 5] =
        [Self::Safe, Self::Bearing, Self::Chosen, Self::WouldFall, Self::Other];

    pub(super) fn tile(self, face: Face) -> usize {
        FIRST_OF_ROLES + Face::ALL.len() * self as usize + face as usize
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Bearing => "load-bearing",
            Self::Chosen => "chosen",
            Self::WouldFall => "would fall",
            Self::Other => "other",
        }
    }

    pub(super) fn colour(self) -> Rgb {
        match self {
            Self::Safe => colour::SKY,
            Self::Bearing => colour::VERMILION,
            Self::Chosen => colour::WHITE,
            Self::WouldFall => colour::YELLOW,
            Self::Other => colour::STONE,
        }
    }

    /// No symbol is a letter or a digit, which could be read as part of a name.
    fn look(self, face: Face) -> Tile {
        let [top, left, right] = match self {
            Self::Safe => ['~', '+', '/'],
            Self::Bearing => ['=', '#', '&'],
            Self::Chosen => ['@'; 3],
            Self::WouldFall => ['^', '!', '*'],
            Self::Other => ['\'', ':', '|'],
        };
        let paint = self.colour();
        match face {
            Face::Top => Tile::flat(colour::mix(paint, colour::WHITE, 30), top),
            Face::Left => Tile::flat(paint, left),
            Face::Right => Tile::flat(colour::mix(paint, colour::NIGHT, 30), right),
            Face::Outline => Tile::flat(colour::mix(paint, colour::NIGHT, 70), left),
        }
    }
}

/// What a scene can show, which is all that its legend lists.
pub(super) struct Legend {
    pub(super) is_text: bool,
    pub(super) has_isometric_view: bool,
    pub(super) shows_safety: bool,
    pub(super) shows_reaction: bool,
}

impl Legend {
    pub(super) fn tiles(&self) -> Vec<Tile> {
        let mut ghost = Tile::flat(GHOST_COLOUR, '%');
        if self.shows_reaction {
            ghost = ghost.meaning("where the chosen brick is hidden, or was");
        }
        let mut tiles = vec![
            Tile::flat(colour::NIGHT, ' '),
            Tile::flat(colour::mix(colour::FLOOR, colour::STONE, 20), '.').meaning("empty"),
            Tile::flat(colour::mix(colour::GREEN, colour::NIGHT, 55), '-').meaning("ground"),
            ghost,
        ];
        for role in Role::ALL {
            for face in Face::ALL {
                let tile = role.look(face);
                tiles.push(if self.lists(role, face) {
                    tile.meaning(role.meaning())
                } else {
                    tile
                });
            }
        }
        tiles
    }

    fn lists(&self, role: Role, face: Face) -> bool {
        let has_role = match role {
            Role::Safe | Role::Bearing => self.shows_safety,
            Role::Chosen | Role::WouldFall | Role::Other => self.shows_reaction,
        };
        let has_face = match face {
            Face::Left => true,
            Face::Top | Face::Right => self.has_isometric_view,
            Face::Outline => false,
        };
        // In text, all the faces of the chosen brick have one symbol.
        let is_repeat = self.is_text && matches!(role, Role::Chosen) && face != Face::Left;
        has_role && has_face && !is_repeat
    }
}

//! Small drawings for tiles, to be filled with any colour.

/// The side of a drawing.
pub(crate) const SIDE: usize = 8;

/// Rows of `#` the tile's colour, `+` lighter, `-` darker, `o` darkest and `.` the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Art(pub(crate) [&'static str; SIDE]);

#[rustfmt::skip]
impl Art {
    pub const BRICKS: Self = Self([
        "+++++++-",
        "#######-",
        "#######-",
        "--------",
        "+++-++++",
        "###-####",
        "###-####",
        "--------",
    ]);
    pub const CRATE: Self = Self([
        "+++++++.",
        "+-###-#.",
        "+#-#-##.",
        "+##-###.",
        "+#-#-##.",
        "+-###-#.",
        "-------.",
        "........",
    ]);
    pub const CHEST_LEFT: Self = Self([
        "++++++++",
        "+#######",
        "+#------",
        "+#######",
        "+#------",
        "+#######",
        "--------",
        "........",
    ]);
    pub const CHEST_RIGHT: Self = Self([
        "+++++++.",
        "######-.",
        "-----#-.",
        "######-.",
        "-----#-.",
        "######-.",
        "-------.",
        "........",
    ]);
    pub const FIGURE: Self = Self([
        ".+++++..",
        "+#####-.",
        "+o###o-.",
        "+#####-.",
        "+#ooo#-.",
        ".-----..",
        ".#...#..",
        "........",
    ]);
    pub const TARGET: Self = Self([
        "........",
        "...#....",
        "..#.#...",
        ".#...#..",
        "..#.#...",
        "...#....",
        "........",
        "........",
    ]);
}

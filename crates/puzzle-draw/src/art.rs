//! Small drawings for tiles, to be filled with any colour.

/// The side of a drawing.
pub(crate) const SIDE: usize = 8;

/// Rows of `#` the tile's colour, `+` lighter, `-` darker, `o` darkest and `.` the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Art(pub(crate) [&'static str; SIDE]);

#[rustfmt::skip]
impl Art {
    /// A brick wall.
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
    /// A box of one cell.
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
    /// The left half of a wide box.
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
    /// The right half of a wide box.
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
    /// A robot, or whoever else pushes.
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
    /// A goal marked on the floor.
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

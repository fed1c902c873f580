//! The colours of every picture.
//!
//! The bright ones are Okabe and Ito's, which stay distinct with any common colour blindness.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The background.
pub const NIGHT: Rgb = [0x12, 0x15, 0x1c];
/// Empty floor, a little lighter than the background.
pub const FLOOR: Rgb = [0x20, 0x25, 0x30];
/// Walls.
pub const STONE: Rgb = [0x5a, 0x64, 0x78];
/// Secondary text.
pub const MIST: Rgb = [0xa8, 0xb1, 0xc2];
/// Text, and whatever must stand out most.
pub const WHITE: Rgb = [0xf5, 0xf7, 0xfa];

/// Okabe and Ito's orange.
pub const ORANGE: Rgb = [0xe6, 0x9f, 0x00];
/// Okabe and Ito's sky blue.
pub const SKY: Rgb = [0x56, 0xb4, 0xe9];
/// Okabe and Ito's bluish green.
pub const GREEN: Rgb = [0x00, 0x9e, 0x73];
/// Okabe and Ito's yellow.
pub const YELLOW: Rgb = [0xf0, 0xe4, 0x42];
/// Okabe and Ito's blue.
pub const BLUE: Rgb = [0x00, 0x72, 0xb2];
/// Okabe and Ito's vermilion.
pub const VERMILION: Rgb = [0xd5, 0x5e, 0x00];

/// `from`, taken `percent` of the way to `to`.
pub fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    [0, 1, 2]
        .map(|i| ((u32::from(from[i]) * (100 - percent) + u32::from(to[i]) * percent) / 100) as u8)
}

/// Dark or light, whichever can be read on `ground`.
pub(crate) fn ink_on(ground: Rgb) -> Rgb {
    let [red, green, blue] = ground.map(u32::from);
    if 3 * red + 6 * green + blue > 1200 { NIGHT } else { WHITE }
}

/// The nearest of xterm's 256 colours.
pub fn indexed([red, green, blue]: Rgb) -> u8 {
    anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).index()
}

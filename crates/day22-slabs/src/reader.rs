//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! Numbers differ in length at random, so a loop over digits would guess wrong at most of their
//! ends. Here eight bytes are taken as one integer: a mask finds where the digits stop, and three
//! multiplications add them up.

use puzzle_parse::within_input_limit;

use crate::{Brick, snapshot::MAX_BRICKS};

/// Room for any line that this reader takes, and for looking past its end.
const WINDOW: usize = 64;
const SHORTEST_LINE: usize = "0,0,1~0,0,1\n".len();

/// Each brick, in the form that `keep` gives it.
pub(crate) fn read<T>(input: &[u8], keep: impl Fn(&Brick) -> Option<T>) -> Option<Vec<T>> {
    within_input_limit(input.len()).ok()?;
    let mut bricks = Vec::with_capacity((input.len() / SHORTEST_LINE).min(MAX_BRICKS));
    let mut padded = [0; WINDOW];
    let mut rest = input;
    while !rest.is_empty() && bricks.len() < MAX_BRICKS {
        let window = rest.first_chunk().unwrap_or_else(|| {
            padded = [0; WINDOW];
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        });
        let mut line = Line { window, at: 0 };
        bricks.push(keep(&Brick::between(line.corner(b'~')?, line.corner(b'\n')?))?);
        rest = &rest[line.at..];
    }
    (rest.is_empty() && !bricks.is_empty()).then_some(bricks)
}

struct Line<'a> {
    window: &'a [u8; WINDOW],
    at: usize,
}

impl Line<'_> {
    #[inline(always)]
    fn corner(&mut self, end: u8) -> Option<[i64; 3]> {
        // Most x and y have one digit. Adding 6 to a digit, or 15 to a comma, carries if it is not one.
        let values = self.peek()? as u32 ^ u32::from_le_bytes(*b"0,0,");
        let [x, y] = if (values.wrapping_add(0x0f06_0f06) | values) & 0xf0f0_f0f0 == 0 {
            self.at += 4;
            [values & 0xff, values >> 16].map(i64::from)
        } else {
            [self.number(b',')?, self.number(b',')?]
        };
        Some([x, y, self.number(end).filter(|&z| z >= 1)?])
    }

    /// One to seven digits, and then `end`.
    #[inline(always)]
    fn number(&mut self, end: u8) -> Option<i64> {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let values = self.peek()? ^ (EACH_BYTE * u64::from(b'0'));
        // A byte's top bit is set if it is above 9. Carries spoil only bytes after the first such.
        let others = (values.wrapping_add(EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
        let length = others.trailing_zeros() / 8;
        if !(1..8).contains(&length) || (values >> (8 * length)) as u8 != end ^ b'0' {
            return None;
        }
        self.at += length as usize + 1;

        let digits = values << (64 - 8 * length);
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    }

    #[inline(always)]
    fn peek(&self) -> Option<u64> {
        self.window.get(self.at..)?.first_chunk().copied().map(u64::from_le_bytes)
    }
}

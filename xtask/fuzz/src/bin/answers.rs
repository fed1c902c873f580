#![no_main]

use puzzle_core::{Part, Parts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for parts in [None, Some(Part::One), Some(Part::Two)].map(Parts) {
        for answer in puzzle_check::read_answers(bytes, parts, "7").into_iter().flatten().flatten()
        {
            assert!(answer.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()));
        }
    }
});

#![no_main]

use std::sync::LazyLock;

use day20_jigsaw::{Image, JurassicJigsaw, Pattern};
use puzzle_cli::Failure;
use puzzle_core::Puzzle;

static IMAGE: LazyLock<Image> =
    LazyLock::new(|| day20_jigsaw::parse(JurassicJigsaw::SAMPLE).unwrap().image());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Pattern::parse(bytes) {
    Ok(pattern) => {
        assert_eq!(pattern.to_string().parse(), Ok(pattern.clone()));
        let sightings = IMAGE.hunt(&pattern);
        assert_eq!(sightings.places().count() as u64, sightings.count());
    }
    Err(error) => fuzz::refusal(&Failure::in_file(error, "pattern")),
});

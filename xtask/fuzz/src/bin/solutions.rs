#![no_main]

use puzzle_cli::Failure;
use sokoban::Level;

const LEVELS: [&str; 2] = ["*|7#|#@4-#|#-$#$-#|#5-#|#-.-.-#|7#", "8#|#@$-@-.#|#6-#|8#"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for level in LEVELS.map(|level| level.parse::<Level>().unwrap()) {
        match level.verify(bytes) {
            Ok(replay) if replay.moves() > 10_000 => {}
            Ok(replay) => {
                let again = level.verify(replay.lurd()).unwrap();
                assert_eq!((again.illegal_step(), again.to_string()), (None, replay.to_string()));
            }
            Err(error) => fuzz::refusal(&Failure::in_file(error, "solution")),
        }
    }
});

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::grid_puzzle::<day20_jigsaw::JurassicJigsaw>(
    bytes
));

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for number in puzzle_check::Printed::new(bytes).values() {
        assert!(number.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()));
    }
});

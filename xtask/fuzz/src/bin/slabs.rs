#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::grid_puzzle::<day22_slabs::Slabs>(bytes));

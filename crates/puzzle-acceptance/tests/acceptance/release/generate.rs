//! What `generate` prints, byte for byte, as recorded from the release's binaries.

use crate::scratch::Scratch;

/// The 64-bit FNV-1a hash. Unlike the standard library's hasher, it is the same in every Rust.
fn digest(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf29ce484222325;
    const PRIME: u64 = 0x100000001b3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

/// Each record has the flags, and the length and digest of the output.
fn assert_generates(program: &str, records: &[(&str, usize, u64)]) {
    let folder = Scratch::with(&[]);
    for &(flags, length, recorded) in records {
        let line = format!("{program} generate {flags}");
        let input = folder.stdout(&line);
        assert_eq!((input.len(), digest(&input)), (length, recorded), "{line}");
    }
}

#[test]
fn chiton() {
    assert_generates(
        "day15-chiton",
        &[
            ("", 10100, 0x3fe3e0413f0b6fdd),
            ("--seed 0", 10100, 0x413cb6b201d9e216),
            ("--seed 2", 10100, 0x8ec92e24bd0819d6),
            ("--seed 18446744073709551615", 10100, 0xa6909d83db0ff14f),
            ("--seed 7 --size 1", 2, 0x07f8bc07b4ba5002),
            ("--seed 8 --size 2", 6, 0x1bc5a85e92924bba),
            ("--seed 9 --size 17", 306, 0xf0a009f0699faea3),
            ("--seed 10 --size 300", 90300, 0xccd85792fda077f4),
        ],
    );
}

#[test]
fn warehouse() {
    assert_generates(
        "day15-warehouse",
        &[
            ("", 22571, 0x0b66fdc1bd488790),
            ("--seed 0", 22571, 0x301e12110e832600),
            ("--seed 2", 22571, 0xef4b374f827a6bd8),
            ("--seed 18446744073709551615", 22571, 0x34efc1de765b3d12),
            ("--seed 7 --size 3", 86, 0x4eb83de9232d6397),
            ("--seed 8 --size 4", 150, 0x7d46787eadc74021),
            ("--seed 9 --size 17", 2622, 0x9975a597e55e48b9),
            ("--seed 10 --size 120", 129837, 0x434ea513be780f41),
        ],
    );
}

#[test]
fn jigsaw() {
    assert_generates(
        "day20-jigsaw",
        &[
            ("", 17568, 0xb4a1f810fbdeca5b),
            ("--seed 0", 17568, 0xcafe632714417686),
            ("--seed 2", 17568, 0x674069788c4795a2),
            ("--seed 18446744073709551615", 17568, 0xe1c8cf4967cbf262),
            ("--seed 7 --size 1", 122, 0xd22920b8b33a19b9),
            ("--seed 8 --size 2", 488, 0x7d7368db83452781),
            ("--seed 9 --size 3", 1098, 0x084cbd6be68fbeb8),
            ("--seed 10 --size 15", 27450, 0xefeafba488e7607a),
            ("--size 2 --tile-size 6", 216, 0x23af3d9e5ec774e0),
            ("--size 4 --tile-size 8", 1344, 0x64f88856dbc72c92),
            ("--size 30 --tile-size 14", 199800, 0xaca26dcd47da35bc),
            ("--size 40 --tile-size 24", 979200, 0x471549d9821e5a85),
            ("--size 3 --tile-size 64", 37548, 0xb6c4d87f3e9e9e5b),
            ("--size 15", 27450, 0x4ac9332d0b8186bd),
        ],
    );
}

#[test]
fn slabs() {
    assert_generates(
        "day22-slabs",
        &[
            ("", 22824, 0x1cfe0814409d2b24),
            ("--seed 0", 20710, 0x9fd9bd9541392c58),
            ("--seed 2", 23126, 0xb608c21d49720041),
            ("--seed 18446744073709551615", 21174, 0xaf2de6f2155dca1a),
            ("--seed 7 --size 1", 12, 0x548785f14750f847),
            ("--seed 8 --size 2", 24, 0xf1d9cae0f18f2849),
            ("--seed 9 --size 40", 502, 0x9a5b2039312c5718),
            ("--seed 10 --size 20000", 351286, 0x7316023fcb3cac31),
        ],
    );
}

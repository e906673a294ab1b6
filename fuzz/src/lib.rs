//! What the fuzz targets share. No target dials, starts a program, or opens a file that its input names.

mod input;
mod queue_manager;
pub mod samples;

use std::path::Path;
use std::{env, fs, process};

pub use input::Input;
pub use queue_manager::{FuzzedQueueManager, StoredRecords, commands, object, put, subscription};

/// Defines a fuzz target that calls `run`. With `FUZZ_WRITE_SEEDS=FOLDER`, the target only writes its seeds and
/// dictionary there.
#[macro_export]
macro_rules! target {
    ($run:ident, $seeds:ident, $words:expr) => {
        libfuzzer_sys::fuzz_target!(init: $crate::write_seeds($seeds, $words), |data: &[u8]| $run($crate::Input(data)));
    };
}

/// `words` are separated by blanks. The dictionary also gets the integers at which arithmetic goes wrong.
pub fn write_seeds(seeds: fn() -> Vec<Vec<u8>>, words: &str) {
    let Some(folder) = env::var_os("FUZZ_WRITE_SEEDS") else { return };
    let corpus = Path::new(&folder).join("corpus");
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds().into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
    let extremes = [i32::MIN, -1, 0, 999_999_999, i32::MAX].map(|number| number.to_le_bytes().to_vec());
    let wide = [i64::MIN, -1, i64::MAX].map(|number| number.to_le_bytes().to_vec());
    let line =
        |word: Vec<u8>| format!("\"{}\"\n", word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>());
    let lines = words.split_whitespace().map(Vec::from).chain(extremes).chain(wide).map(line);
    fs::write(corpus.with_file_name("dictionary"), lines.collect::<String>()).unwrap();
    process::exit(0);
}

/// Encodes a value, and checks that decoding and encoding it again gives the same bytes.
pub fn round_trip<T: borsh::BorshSerialize + borsh::BorshDeserialize>(value: &T) -> Vec<u8> {
    let bytes = borsh::to_vec(value).unwrap();
    let again: T = borsh::from_slice(&bytes).expect("what was encoded should decode");
    assert!(borsh::to_vec(&again).unwrap() == bytes, "encoding changed a value");
    bytes
}

/// A part of a pattern, for [`matches`].
pub enum PatternPart<T> {
    Literal(T),
    One,
    Many,
}

/// The reference for every kind of wildcard: it keeps each position that the tokens so far can reach.
pub fn matches<T: PartialEq>(pattern: &[PatternPart<T>], items: &[T]) -> bool {
    let mut reached: Vec<bool> = (0..=items.len()).map(|at| at == 0).collect();
    for token in pattern {
        let first = reached.iter().position(|&is| is).unwrap_or(usize::MAX);
        let reaches = |at: usize| match token {
            PatternPart::Many => at >= first,
            PatternPart::One => at > 0 && reached[at - 1],
            PatternPart::Literal(item) => at > 0 && reached[at - 1] && items[at - 1] == *item,
        };
        reached = (0..=items.len()).map(reaches).collect();
    }
    reached[items.len()]
}

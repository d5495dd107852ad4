//! The streaming reader of batch files gives the lines of a text as the whole-file reader does.
#![no_main]

use pegsolve::notation::{TextLines, entries, read_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    entries(bytes, false, Default::default())
        .into_iter()
        .flatten()
        .for_each(|entry| _ = (entry.name(), entry.puzzle(Default::default())));
    let lines = TextLines::new(bytes);
    let lines: Vec<_> = lines.map(|(_, line)| line).collect();
    // In other text each line may be taken for another encoding.
    if bytes.iter().all(|byte| matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~')) {
        let lines: Vec<_> = lines.into_iter().map(Result::unwrap).collect();
        assert_eq!(lines, read_text(bytes).unwrap().lines().collect::<Vec<_>>());
    }
});

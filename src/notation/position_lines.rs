//! Many positions of one game as the lines of a batch file.
//!
//! Lines differ only in their pegs and their label, so each is made by changing the bytes of the one before.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::{self, FORMAT};
use super::labels::Labels;
use crate::game::{Jump, Position, Problem};

/// Whether a position wins, the jumps by which it does, and its chance under random play.
pub type Label<'a> = (bool, &'a [Jump], f64);

pub struct PositionLines {
    /// The latest line. Its first `stated` bytes state the problem, and lack the closing brace.
    line: Vec<u8>,
    stated: usize,
    /// For each hole, the place of its sign in the line, and its label as JSON.
    holes: Vec<(usize, String)>,
    names_middles: bool,
    end: String,
}

impl PositionLines {
    /// Lines with the board and the target of `problem`, whose jumps are written in `labels`.
    pub fn new(problem: &Problem, labels: &Labels) -> Self {
        let mut line = json::write(problem).to_string().into_bytes();
        line.pop();
        let before = br#"{"start":""#;
        assert!(line.starts_with(before));
        let signs = (before.len()..).filter(|&at| b"o.".contains(&line[at]));
        let names = problem.board().holes().map(|hole| serde_json::json!(labels.hole(hole)));
        let holes = names.zip(signs).map(|(name, at)| (at, name.to_string())).collect();
        let names_middles = problem.board().network().is_some();
        Self {
            stated: line.len(),
            line,
            holes,
            names_middles,
            end: format!(",\"format\":{FORMAT}}}\n"),
        }
    }

    /// The line for the problem that starts from `pegs`, with its line break.
    pub fn line(&mut self, pegs: Position, label: Option<Label>) -> &[u8] {
        let Self { line, holes, .. } = self;
        line.truncate(self.stated);
        holes.iter().for_each(|&(at, _)| line[at] = b'.');
        pegs.iter().for_each(|hole| line[holes[hole.index()].0] = b'o');
        if let Some((winning, jumps, chance)) = label {
            let mut add = |parts: &[&str]| parts.iter().for_each(|it| line.extend(it.as_bytes()));
            add(&[",\"winning\":", if winning { "true" } else { "false" }, ",\"winning_jumps\":["]);
            for (at, jump) in jumps.iter().enumerate() {
                let [from, to] = [jump.from, jump.to].map(|hole| &holes[hole.index()].1);
                add(&[if at == 0 { "[" } else { ",[" }, from, ",", to, "]"]);
            }
            if self.names_middles {
                add(&["],\"winning_over\":["]);
                for (at, jump) in jumps.iter().enumerate() {
                    add(&[if at == 0 { "" } else { "," }, &holes[jump.over.index()].1]);
                }
            }
            add(&["],\"chance\":"]);
            serde_json::to_writer(&mut *line, &chance).expect("a vector takes any bytes");
        }
        line.extend(self.end.as_bytes());
        line
    }
}

/// Whether `line` has only the keys of such a line, so that nothing of a user's own is in it.
pub fn is_position_line(line: &str) -> bool {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the names of the keys matter")]
    struct Keys {
        start: IgnoredAny,
        #[serde(alias = "finish_on")]
        target: IgnoredAny,
        #[serde(alias = "board", alias = "edges", alias = "lines")]
        lattice: IgnoredAny,
        points: Option<IgnoredAny>,
        winning: Option<IgnoredAny>,
        winning_jumps: Option<IgnoredAny>,
        winning_over: Option<IgnoredAny>,
        chance: Option<IgnoredAny>,
        format: IgnoredAny,
    }
    serde_json::from_str::<Keys>(line).is_ok()
}

//! `solve --teach`: the stages of a solution, for people.

use pegsolve::analyse::teach::{Lesson, Stage};
use pegsolve::draw::lesson::{CATALYST, changes, heading};
use pegsolve::{Board, Hole};

use crate::common::{Style, Tone, output, paint};

/// Returns a key to the signs, and then each stage: its name, what it changes, the board and the moves. The function
/// `moves` writes the moves of one stage, followed by an empty line.
pub fn stages(
    lesson: &Lesson,
    board: &Board,
    style: &Style,
    moves: impl Fn(&Stage) -> String,
) -> String {
    if lesson.stages.is_empty() {
        return String::new();
    }
    let labels = style.labels(board);
    let [block, peg, empty, filled] = signs(style);
    let fills = match lesson.stages.iter().all(|stage| stage.filled().is_empty()) {
        true => String::new(),
        false => format!(" A stage that is no purge may also leave a peg on {filled}."),
    };
    let stage = |(stage, number): (&Stage, usize)| {
        let heading = paint(Tone::Strong, &format!("Stage {number}: {}", heading(stage, board)));
        let (changes, drawing) = (changes(stage, &labels).join("\n"), drawing(stage, board, style));
        format!("{heading}\n{changes}\n{drawing}{}", moves(stage))
    };
    let key = format!(
        "Each stage clears the pegs marked {block}. {CATALYST} Its pegs are marked {peg} and its holes {empty}.{fills}"
    );
    format!(
        "{}\n{}",
        output::wrapped(&key),
        lesson.stages.iter().zip(1..).map(stage).collect::<String>()
    )
}

/// Returns four signs: for the pegs to clear, the catalyst's pegs, its empty holes, and the holes that get filled.
fn signs(style: &Style) -> [String; 4] {
    [
        paint(Tone::Notice, "#"),
        paint(Tone::Good, style.pick("◉", "@")),
        paint(Tone::Good, style.pick("○", "+")),
        paint(Tone::Notice, "*"),
    ]
}

/// The board at the start of `stage`.
fn drawing(stage: &Stage, board: &Board, style: &Style) -> String {
    let ((pegs, empty), signs) = (stage.catalyst(), signs(style));
    let marked = [stage.block(), pegs, empty, stage.filled()];
    style.map(board, |hole: Hole| match marked.iter().position(|holes| holes.contains(hole)) {
        Some(mark) => signs[mark].clone(),
        None => style.sign(stage.before.contains(hole)).into(),
    })
}

//! Why a problem has no solution, set out for a terminal.

use pegsolve::draw::proof::{Explanation, Figure, explain_with_mark};
use pegsolve::draw::side_by_side;
use pegsolve::request::SolveAnswer;
use pegsolve::{Hole, Position, Problem, ProofKind, Refutation};

use super::Args;
use crate::common::{Style, Tone, lost, output, paint};

const MARK: &str = "#";

/// The verdict, and then the plain reason with the best try or else the formal proof. It ends with a line break.
pub fn impossible(
    problem: &Problem,
    proof: &Refutation,
    answer: &SolveAnswer,
    args: &Args,
) -> String {
    let (style, verdict, check) =
        (&args.common.style, paint(Tone::Bad, "Impossible"), proof.check());
    match answer.lost.as_ref().filter(|_| !args.formal) {
        Some(lost) => format!(
            "{verdict} ({check}; `--formal` shows the proof).\n{}{}",
            lost::reason(problem, &lost.why, style),
            lost::best_try(problem, lost, style)
        ),
        None => {
            let time = output::duration(answer.report.seconds.unwrap_or_default());
            format!("{verdict} (proved in {time}; {check}).\n{}", formal(problem, proof, style))
        }
    }
}

fn formal(problem: &Problem, refutation: &Refutation, style: &Style) -> String {
    let (board, start) = (problem.board(), problem.start());
    let Explanation { argument: mut text, figures, conclusion, .. } =
        explain_with_mark(problem, refutation.reason(), &style.labels(board), MARK);
    // No figure can show the whole of these proofs.
    if matches!(refutation.reason().kind(), ProofKind::Search | ProofKind::Counts) {
        text += "; `--proof FILE` writes a certificate";
    }
    text += ".\n";
    let map = |marked: Position, pegs: Position| {
        style.map(board, |hole| match marked.contains(hole) {
            true => paint(Tone::Notice, MARK),
            false => style.sign(pegs.contains(hole)).into(),
        })
    };
    // A picture has one board for the start and one for the target. Here the two share a board.
    let mut colourings: Vec<String> = Vec::new();
    for (figure, caption) in figures {
        match figure {
            Figure::Colouring(pegs, marked) if pegs == start => {
                colourings.push(format!("{}\n{caption}", map(marked, Position::default())));
            }
            Figure::Colouring(..) => {
                colourings.last_mut().into_iter().for_each(|last| *last += &format!("\n{caption}"));
            }
            Figure::Crux(marked) => text += &format!("\n{}\n{caption}.\n", map(marked, start)),
            Figure::WeighedStart(_, weights) => {
                let weight = |hole: Hole| {
                    let tone = if start.contains(hole) { Tone::Strong } else { Tone::Faint };
                    paint(tone, &weights[hole.index()].to_string())
                };
                text += &format!("\n{}\n{caption}", style.map(board, weight));
            }
            Figure::WeighedEnd(..) => {
                text += &format!(", but {}{}.\n", caption[..1].to_lowercase(), &caption[1..]);
            }
            _ => {}
        }
    }
    if !colourings.is_empty() {
        text += "\n";
        text.extend(colourings.chunks(2).map(|pair| side_by_side(pair) + "\n"));
    }
    text.extend(conclusion.map(|sentence| sentence + "\n"));
    text
}

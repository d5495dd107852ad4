//! `hint`: which jumps still win, and where a game was lost.

use pegsolve::Jump;
use pegsolve::analyse::Verdict;
use pegsolve::draw::svg;
use pegsolve::notation::{Puzzle, json_line};
use pegsolve::request::{HintAnswer, HintOptions};

use crate::common::{
    CommonArgs, Exit, Failure, Result, Style, SvgArgs, Tone, counted, describe, lost, output,
    paint, progress,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stop at one winning jump; do not look for the jump that lost
    #[arg(long)]
    first: bool,
    /// With --json: add the plain reason for a lost game, and the best try
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    svg: SvgArgs,
}

pub fn run(Args { first, why, common: args, svg }: &Args) -> Result {
    if svg.animate {
        return Err(Failure::new("a hint has no animation; `solve --svg FILE --animate` has"));
    }
    let puzzle = args.problem.read(&args.style)?;
    svg.check(&args.problem)?;
    let (solver, limits) = (args.style.solver(), args.limits.limits());
    let mut options = HintOptions::default();
    options.first = *first;
    options.why = *why || !args.style.json || svg.path.is_some();
    let answer = progress::watch(&limits.monitor, || solver.hint(&puzzle, options, &limits))?;
    let (advice, labels) = (&answer.advice, args.style.labels(puzzle.problem.board()));
    output::print(&if args.style.json {
        json_line(&answer)
    } else {
        describe::problem(&puzzle, &args.style) + &text(&answer, &puzzle, &args.style, *first)
    })?;
    svg.write(|| {
        Some(match &answer.lost {
            Some(lost) => svg::why(&puzzle, &lost.why, lost.best_try.as_ref(), &labels),
            None => svg::advice(&puzzle, advice, &labels),
        })
    })?;
    Ok(match advice.limit() {
        Some(limit) => limit.into(),
        None if advice.verdict == Verdict::Loses => Exit::Impossible,
        None => Exit::Done,
    })
}

fn text(answer: &HintAnswer, puzzle: &Puzzle, style: &Style, first: bool) -> String {
    let (advice, problem) = (&answer.advice, &puzzle.problem);
    let labels = &style.labels(problem.board());
    let best_try = answer.lost.as_ref().and_then(|lost| lost.best_try.as_ref()?.jumps.first());
    let widths = advice.hints.iter().map(|&(jump, _)| labels.jump(jump).chars().count());
    let width = widths.max().unwrap_or(0);
    let row = |&(jump, verdict): &(Jump, Verdict)| {
        let mark = match verdict {
            Verdict::Wins => paint(Tone::Good, "wins"),
            Verdict::Loses if best_try == Some(&jump) => {
                paint(Tone::Bad, "loses") + ", but is the best try"
            }
            Verdict::Loses => paint(Tone::Bad, "loses"),
            Verdict::Unknown(_) => paint(Tone::Notice, "unknown"),
        };
        format!("  {:width$}  {mark}\n", labels.jump(jump))
    };
    let mut table: String = advice.hints.iter().map(row).collect();
    if !table.is_empty() {
        table.push('\n');
    }
    let winning = advice.hints.iter().filter(|(_, verdict)| *verdict == Verdict::Wins).count();
    let share = format!("{winning} of {}", counted(advice.hints.len(), "jump"));
    let verdict = match (advice.verdict, advice.limit()) {
        _ if puzzle.problem.target().is_met_by(puzzle.problem.start()) => "The game is won.".into(),
        (Verdict::Wins, _) if first => "The game can still be won.".into(),
        (Verdict::Wins, None) => format!("The game can still be won, by {share}."),
        (Verdict::Wins, Some(limit)) => {
            format!("The game can still be won, by at least {share} ({limit}).")
        }
        (Verdict::Loses, _) => "The game cannot be won from here.".into(),
        (Verdict::Unknown(limit), _) => format!("Unknown: {limit}."),
    };
    let loss = advice.loss.map(|loss| loss.in_words(&puzzle.played, labels) + "\n");
    let check = advice.check.map(|check| format!("Each loss is proved ({check}).\n"));
    let facts = String::from_iter(loss.into_iter().chain(check));
    match &answer.lost {
        Some(found) => format!(
            "{verdict}\n{}\n{table}{facts}{}",
            lost::reason(problem, &found.why, style),
            lost::best_try(problem, found, style)
        ),
        None => format!("{table}{verdict}\n{facts}"),
    }
}

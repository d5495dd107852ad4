//! `survey`: where the last peg can stand.

use std::time::Instant;

use pegsolve::analyse::{Finish, Survey};
use pegsolve::draw::{self, side_by_side, svg};
use pegsolve::notation::{Labels, json_line};
use pegsolve::{Position, ProofKind};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::common::{
    CommonArgs, Exit, Failure, Result, Style, SvgArgs, Tone, describe, output, paint, progress,
};

/// Maps are set side by side in up to this many columns of text.
const PAGE_WIDTH: usize = 80;

#[derive(Debug, clap::Args)]
#[command(mut_arg("animate", |animate| animate.hide(true)))]
#[command(mut_arg("target", |target| target.hide(true)))]
pub struct Args {
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    svg: SvgArgs,
}

pub fn run(args: &Args) -> Result {
    let CommonArgs { problem, limits, style } = &args.common;
    if problem.target.is_some() {
        return Err(Failure::at("--target", "a survey tries every finishing hole; leave it out"));
    }
    let puzzle = problem.read_allowing(true, style)?;
    let (board, limits, began) = (puzzle.problem.board(), limits.limits(), Instant::now());
    // A full board has no game of its own, and is surveyed over its vacancies.
    let start = Some(puzzle.problem.start())
        .filter(|&start| (problem.has_start() || problem.after.is_some()) && start != board.full());
    let survey = progress::watch(&limits.monitor, || match start {
        Some(_) => Survey::of_start(&puzzle.problem, &limits),
        None => Survey::of_board(board, &limits),
    });
    let labels = style.labels(board);
    let text = if style.json {
        let name = start.and(puzzle.name.as_deref());
        json_line(&Json::new(name, &survey, &labels, output::seconds(began)))
    } else if let Some(start) = start {
        describe::problem_with_goal(&puzzle, "one peg, on each hole in turn", style)
            + &style.map(board, |hole| sign(survey.finish(start, hole), false, style))
            + &legend(&survey, false, style)
            + &format!("Can finish on: {}\n", list(&survey, start, &labels))
            + &summary(&survey)
    } else {
        format!("{board}\nFrom each vacancy to each hole, up to symmetry\n\n")
            + &maps(&survey, &labels, style)
            + &legend(&survey, true, style)
            + &summary(&survey)
    };
    output::print(&text)?;
    args.svg.write(|| Some(svg::survey(&survey, &labels)))?;
    Ok(survey.limit.map_or(Exit::Done, Exit::from))
}

/// The holes for which `start` has a finish that `is` picks.
fn holes(survey: &Survey, start: Position, is: fn(&Finish) -> bool) -> Position {
    survey.board().holes().filter(|&hole| is(survey.finish(start, hole))).collect()
}

fn is_solved(finish: &Finish) -> bool {
    matches!(finish, Finish::Solved(_))
}

fn is_unknown(finish: &Finish) -> bool {
    *finish == Finish::Unknown
}

/// How many problems, up to symmetry, have a finish that `is` picks.
fn number(survey: &Survey, is: fn(&Finish) -> bool) -> usize {
    survey.unique_problems().iter().filter(|&&(start, hole)| is(survey.finish(start, hole))).count()
}

/// A survey as `--json` has it.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    solvable: usize,
    impossible: usize,
    unknown: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(serialize_with = "starts")]
    starts: (&'a Survey, &'a Labels),
    #[serde(serialize_with = "problems")]
    problems: (&'a Survey, &'a Labels),
    seconds: f64,
}

impl<'a> Json<'a> {
    fn new(name: Option<&'a str>, survey: &'a Survey, labels: &'a Labels, seconds: f64) -> Self {
        Self {
            name,
            solvable: number(survey, is_solved),
            impossible: number(survey, |finish| matches!(finish, Finish::Impossible(_))),
            unknown: number(survey, is_unknown),
            reason: survey.limit.map(|limit| limit.to_string()),
            starts: (survey, labels),
            problems: (survey, labels),
            seconds,
        }
    }
}

/// The object for `start`, with its vacancy if it has just one.
fn from(survey: &Survey, start: Position, labels: &Labels) -> Value {
    survey.vacancy(start).map_or(json!({}), |hole| json!({ "vacant": labels.hole(hole) }))
}

fn starts<S: Serializer>(
    &(survey, labels): &(&Survey, &Labels),
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(survey.starts().iter().map(|&start| {
        let named = |is| holes(survey, start, is).iter().map(|hole| labels.hole(hole)).collect();
        let mut map = from(survey, start, labels);
        (map["finishes"], map["unknown"]) = (named(is_solved), named(is_unknown));
        map
    }))
}

/// They are made one at a time: all at once, they would take many times the memory of the search.
fn problems<S: Serializer>(
    &(survey, labels): &(&Survey, &Labels),
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(survey.unique_problems().into_iter().map(|(start, hole)| {
        let mut problem = from(survey, start, labels);
        problem["target"] = labels.hole(hole).into();
        let (verdict, detail) = match survey.finish(start, hole) {
            Finish::Solved(jumps) => ("solved", Some(("jumps", json!(labels.pairs(jumps))))),
            Finish::Impossible(kind) => ("impossible", Some(("proof", json!({ "kind": kind })))),
            _ => ("unknown", None),
        };
        problem["verdict"] = verdict.into();
        if let Some((key, value)) = detail {
            problem[key] = value;
        }
        problem
    }))
}

/// One sign for a finish; the vacancy's has brackets.
fn sign(finish: &Finish, vacant: bool, style: &Style) -> String {
    let sign = match finish {
        Finish::Solved(_) => paint(Tone::Good, style.sign(true)),
        Finish::Impossible(ProofKind::Class) => style.sign(false).into(),
        Finish::Impossible(_) => paint(Tone::Bad, "x"),
        _ => paint(Tone::Notice, "?"),
    };
    if vacant { format!("({sign})") } else { format!("{sign} ") }
}

/// A map for each vacancy, up to symmetry, and then the same as a list.
fn maps(survey: &Survey, labels: &Labels, style: &Style) -> String {
    let vacancy = |start| survey.vacancy(start).map(|hole| labels.hole(hole)).unwrap_or_default();
    let map = |&start: &Position| {
        let sign = |hole| sign(survey.finish(start, hole), !start.contains(hole), style);
        format!("Vacancy {}\n{}", vacancy(start), draw::board(survey.board(), sign))
    };
    let starts = survey.unique_starts();
    let maps: Vec<_> = starts.iter().map(map).collect();
    let fits = |&across: &usize| {
        let row = side_by_side(&maps[..across]);
        row.lines().all(|line| console::measure_text_width(line) <= PAGE_WIDTH)
    };
    let across = (2..=maps.len()).take_while(fits).last().unwrap_or(1);
    let row = |&start: &Position| {
        format!("From {:>2} to: {}\n", vacancy(start), list(survey, start, labels))
    };
    maps.chunks(across)
        .map(|maps| side_by_side(maps) + "\n")
        .chain(starts.iter().map(row))
        .collect()
}

/// The holes where `start` can finish, and those still open.
fn list(survey: &Survey, start: Position, labels: &Labels) -> String {
    let [solved, unknown] = [is_solved, is_unknown].map(|is| holes(survey, start, is));
    match (solved.is_empty(), unknown.is_empty()) {
        (true, true) => "no hole".into(),
        (false, true) => labels.holes(solved),
        (true, false) => format!("perhaps {}", labels.holes(unknown)),
        (false, false) => format!("{}; perhaps {}", labels.holes(solved), labels.holes(unknown)),
    }
}

fn legend(survey: &Survey, vacancies: bool, style: &Style) -> String {
    let mut signs = vec![
        (Finish::Solved(Vec::new()), "can finish here"),
        (Finish::Impossible(ProofKind::Class), "wrong class"),
        (Finish::Impossible(ProofKind::Search), "proved impossible otherwise"),
    ];
    signs.extend(survey.limit.map(|_| (Finish::Unknown, "unknown")));
    let entries = signs.iter().map(|(finish, meaning)| sign(finish, false, style) + meaning);
    let entries: Vec<_> = entries.chain(vacancies.then(|| "( ) the vacancy".into())).collect();
    format!("\n{}\n\n", entries.join("   "))
}

fn summary(survey: &Survey) -> String {
    let (all, solvable) = (survey.unique_problems().len(), number(survey, is_solved));
    let rest = match survey.limit {
        Some(limit) => format!("{} unknown ({limit}), the rest", number(survey, is_unknown)),
        None => "the rest".into(),
    };
    format!("Solvable, up to symmetry: {solvable} of {all}; {rest} proved impossible.\n")
}

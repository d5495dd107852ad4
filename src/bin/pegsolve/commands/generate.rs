//! `generate`: new puzzles, as puzzle files or JSON Lines.

use std::fs;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pegsolve::Lattice;
use pegsolve::analyse::generate::{
    Chance, Difficulty, Generated, Generator, PATIENCE, Recipe, StartSymmetry,
};
use pegsolve::notation::{Puzzle, Statement, json_line};
use serde_json::json;

use crate::common::{
    Exit, Failure, LimitArgs, Result, Style, board_text, counted, files, grouped, lattices, output,
    progress, save,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many puzzles to make; several go into a pipe as JSON Lines
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// How many pegs each starts with: 12, or 10-14 [default: 6 to 16, by difficulty]
    #[arg(long, value_name = "N", value_parser = peg_range)]
    pegs: Option<RangeInclusive<usize>>,
    /// By how often random play wins: 1 game in 10, 1 in 100, 1 in 1,000, or fewer
    #[arg(long, value_name = "D", ignore_case = true, value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// The symmetry of the start
    #[arg(long, value_name = "S", ignore_case = true, value_parser = one_of(StartSymmetry::ALL))]
    symmetry: Option<StartSymmetry>,
    /// Only puzzles with one solution, but for the order of independent jumps
    #[arg(long)]
    unique: bool,
    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a file for each puzzle into this folder, instead of printing them
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// english, french, wiegleb, diamond41, 6x6, triangle5, hexagon3, ..., or the shape of a diagram or a file [default: english]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    board: Option<String>,
    /// A board of your own, as a diagram whose pegs do not matter
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true, conflicts_with = "board")]
    start: Option<String>,
    /// square, triangular, or diagonal (square with diagonal jumps) [default: the board's own]
    #[arg(long, value_name = "L", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = lattices())]
    lattice: Option<Lattice>,
    /// The signs of a diagram as one word: peg, empty hole, and optionally no hole
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// How the puzzles end: cells, `centre`, a diagram, or `any` [default: any]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    target: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: &Args) -> Result {
    let (recipe, seed) = (args.recipe()?, args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let (limits, count, mut done) = (args.limits.limits(), recipe.count, 0);
    let mut generator = Generator::new(&recipe, seed, &limits)?;
    if let Some(folder) = &args.output {
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    }

    let exit = loop {
        if done == count {
            break Exit::Done;
        }
        limits.monitor.status(|status| status.stage = format!("puzzle {} of {count}", done + 1));
        let (exit, why) = match progress::watch(&limits.monitor, || generator.next()) {
            Some(Ok(made)) => {
                done += 1;
                args.deliver(&made, &recipe, seed, done)?;
                continue;
            }
            None => {
                let tries = grouped(PATIENCE);
                (Exit::Undecided, format!("{tries} attempts found no other; try other options"))
            }
            Some(Err(limit)) => (limit.into(), limit.to_string()),
        };
        output::note(&format!("stopped after {done} of {}: {why}", counted(count, "puzzle")));
        break exit;
    };
    if let Some(folder) = args.output.as_ref().filter(|_| !args.style.json) {
        let (puzzles, folder) = (counted(done, "puzzle"), files::place(folder));
        output::print(&format!("Wrote {puzzles} to {folder}, from seed {seed}\n"))?;
    }
    Ok(exit)
}

impl Args {
    fn recipe(&self) -> Result<Recipe> {
        let (board, mut statement) = (board_text(self.board.as_deref())?, Statement::default());
        // The line break marks even a single row as a diagram.
        let board = self.start.as_ref().map(|diagram| format!("{diagram}\n")).or(board);
        (statement.board, statement.notation) = (board.as_deref(), self.style.notation());
        (statement.lattice, statement.symbols) = (self.lattice, self.symbols.as_deref());
        statement.target = self.target.as_deref();
        let problem = statement.read().or_else(|error| {
            // Two signs that are unclear in a bare shape are peg and empty hole in a start.
            (statement.board, statement.start) = (None, Some(self.start.as_deref().ok_or(error)?));
            statement.may_be_full = true;
            statement.read()
        });
        let problem = problem?.problem;
        let mut recipe = Recipe::new(problem.board().clone(), problem.target());
        (recipe.count, recipe.pegs) = (self.count as usize, self.pegs.clone());
        (recipe.difficulty, recipe.symmetry, recipe.unique) =
            (self.difficulty, self.symmetry, self.unique);
        Ok(recipe)
    }

    /// Writes or prints the puzzle with this `number`.
    fn deliver(&self, made: &Generated, recipe: &Recipe, seed: u64, number: usize) -> Result<()> {
        let (problem, board) = (&made.problem, made.problem.board());
        let (name, difficulty) =
            (format!("seed{seed}-{number:04}"), made.chance.difficulty().name());
        let solutions = match (recipe.unique, recipe.symmetry) {
            (false, _) => "",
            (true, None) => " It has one solution.",
            (true, Some(_)) => " It has one solution, and its images.",
        };
        let mut puzzle = Puzzle::new(problem.clone());
        (puzzle.name, puzzle.title) =
            (Some(name.clone()), Some(format!("No. {number} ({difficulty})")));
        puzzle.source =
            Some(format!("Generated from seed {seed}. {}{solutions}", odds(made.chance)));
        if let Some(folder) = &self.output {
            write_new(&folder.join(name.clone() + ".toml"), &puzzle.to_toml())?;
        }
        // A puzzle file holds one puzzle, so several that go down a pipe go as JSON Lines.
        let is_piped = || self.count > 1 && self.output.is_none() && !io::stdout().is_terminal();
        if self.style.json || is_piped() {
            let stated = json!(puzzle);
            output::stream(&json_line(&json!({
                "name": name,
                "start": stated["start"],
                "target": stated["target"],
                "lattice": board.lattice().name(),
                "pegs": problem.start().len(),
                "difficulty": difficulty,
                "chance": made.chance.value(),
                "chance_exact": made.chance.exact,
                "jumps": self.style.labels(board).pairs(&made.solution),
            })))?;
        } else if self.output.is_none() {
            let gap = if number > 1 { "\n" } else { "" };
            output::stream(&format!("{gap}{}", puzzle.to_toml()))?;
        }
        Ok(())
    }
}

/// Writes a file, unless that would replace another puzzle or someone's edits.
fn write_new(path: &Path, text: &str) -> Result<()> {
    match fs::read(path) {
        Ok(old) if old == text.as_bytes() => Ok(()),
        Ok(_) => Err(Failure::in_file(path, "exists and differs; use another folder or seed")),
        Err(_) => save::write(path, text),
    }
}

/// `Random play wins 1 game in 240.`
fn odds(chance: Chance) -> String {
    let about = if chance.exact { "" } else { "about " };
    let games = match 1.0 / chance.value() {
        games @ ..9.95 => format!("{games:.1}"),
        games @ ..1e12 => grouped(games.round()),
        _ => return "Random play wins too seldom to measure.".into(),
    };
    format!("Random play wins {about}1 game in {games}.")
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|(name, _)| name)).try_map(|given| {
        let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("not one of the possible values")
    })
}

fn peg_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) =
        text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    match [least, most].map(|number| number.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        _ => Err("expected a number of pegs such as 12, or a range such as 10-14"),
    }
}

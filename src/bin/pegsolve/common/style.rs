//! The options that shape the output, and colour.

use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pegsolve::notation::{Labels, Notation};
use pegsolve::{Board, Hole, Position, draw};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a problem, a line each, and nothing else
    #[arg(long)]
    pub json: bool,
    /// How holes are labelled, in output and input: cells (46), algebraic (d2), letters (e), numbers (5),
    /// row-column or column-row ((2,4)); the last three count from 0 as numbers0, ... [default: cells]
    #[arg(long, value_name = "N", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(Notation::ALL.iter().map(|&(name, _)| name))
        .try_map(|name| name.parse::<Notation>()))]
    notation: Option<Notation>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
}

impl Style {
    /// The chosen notation.
    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    /// The labels of `board` in the chosen notation.
    pub fn labels(&self, board: &Board) -> Labels {
        let labels = Labels::new(board, self.notation());
        if self.ascii { labels.ascii() } else { labels }
    }

    /// `unicode`, or `ascii` under `--ascii`.
    pub fn pick<'a>(&self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.ascii { ascii } else { unicode }
    }

    /// The sign for a peg or for an empty hole.
    pub fn sign(&self, peg: bool) -> &'static str {
        if peg { self.pick("●", "o") } else { self.pick("·", ".") }
    }

    /// `board` with `sign(hole)` in each hole, and rulers to read the labels from.
    pub fn map(&self, board: &Board, sign: impl FnMut(Hole) -> String) -> String {
        draw::with_rulers(&self.labels(board), sign, |ruler| paint(Tone::Faint, ruler))
    }

    /// `pegs` on `board`, with rulers.
    pub fn position(&self, board: &Board, pegs: Position) -> String {
        self.map(board, |hole| self.sign(pegs.contains(hole)).into())
    }
}

/// What a piece of text means, and so its colour.
#[derive(Clone, Copy, Debug)]
pub enum Tone {
    /// Solved, winning, valid.
    Good,
    /// Impossible, losing, rejected.
    Bad,
    /// Undecided, or worth a look.
    Notice,
    /// A heading.
    Strong,
    /// Rulers and asides.
    Faint,
}

/// Whether standard output takes colour, by `NO_COLOR`, `CLICOLOR`, `CLICOLOR_FORCE` and what it is.
pub fn colour() -> bool {
    static COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *COLOUR
}

/// `text` for standard output, coloured if [`colour`] allows.
pub fn paint(tone: Tone, text: &str) -> String {
    let styled = console::style(text).force_styling(colour());
    match tone {
        Tone::Good => styled.green().bold(),
        Tone::Bad => styled.red().bold(),
        Tone::Notice => styled.yellow().bold(),
        Tone::Strong => styled.bold(),
        Tone::Faint => styled.dim(),
    }
    .to_string()
}

//! A piece, and the tag that travels with it from `split` through `batch` to `merge`.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::check::{Bound, Constraint, CountsCase};
use crate::count::Natural;
use crate::error::{Error, Result, bail};
use crate::game::{Board, Jump, Position, Problem};
use crate::notation::{Labels, MoveList, Notation, Puzzle, Reading, json};
use crate::outcome::Outcome;
use crate::runtime::{Budget, Limits};
use crate::solve::{Cube, solve, solve_case};

/// The most pieces that may be asked for.
#[doc(hidden)]
pub const MAX_PIECES: usize = 1_000_000;
/// The versions of the tag's layout: for a position, and for a case, which earlier releases must refuse.
const FORMATS: [u64; 2] = [1, 2];

/// One of the problems that a larger one was split into. It serialises as a line of a batch file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The problem that was split.
    pub(super) whole: Problem,
    /// The [`checksum`] of all the pieces of the split.
    pub(super) split: u32,
    /// This is piece `number` of `of`, counting from 1.
    pub(super) number: usize,
    pub(super) of: usize,
    /// One play from the start of the whole problem to this piece.
    pub(super) jumps: Vec<Jump>,
    /// How many plays lead from the start to this piece or to one of its images. The tag calls them `lines`.
    pub(super) plays: Natural,
    /// If the piece is one case of the jump counts: that case, for the game after `jumps`.
    pub(super) cube: Option<Cube>,
}

/// A [`Cube`], in the words of a certificate.
#[derive(Serialize, Deserialize)]
struct CaseTag {
    length: usize,
    bounds: Vec<String>,
    rows: Vec<String>,
}

impl CaseTag {
    fn of(Cube { case, rows }: &Cube, board: &Board) -> Self {
        let bounds = case.bounds.iter().map(|bound| bound.text(board)).collect();
        Self { length: case.length, bounds, rows: rows.iter().map(Constraint::to_string).collect() }
    }

    fn read(&self, board: &Board) -> Option<Cube> {
        let bounds = self.bounds.iter().map(|it| Bound::parse(it, board)).collect::<Option<_>>()?;
        let rows =
            self.rows.iter().map(|it| Constraint::parse(it, board)).collect::<Option<_>>()?;
        Some(Cube { case: CountsCase { length: self.length, bounds }, rows })
    }
}

#[derive(Serialize, Deserialize)]
struct Tag {
    format: u64,
    split: String,
    number: usize,
    of: usize,
    lines: String,
    jumps: Vec<[String; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    over: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    case: Option<CaseTag>,
    problem: Value,
}

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = json::write(&self.problem());
        line["name"] = format!("piece {}", self.number).into();
        line["piece"] = self.tag();
        line.serialize(serializer)
    }
}

impl Piece {
    /// What remains to be solved. A piece that [is a case](Self::is_case) stands for only some solutions of that.
    pub fn problem(&self) -> Problem {
        self.whole.continued_from(self.position())
    }

    /// Whether the piece is a case of the jump counts, and not a position.
    pub fn is_case(&self) -> bool {
        self.cube.is_some()
    }

    /// Finds a solution of the piece's [`problem`](Self::problem), or proves that the piece has none.
    pub fn solve(&self, limits: &Limits) -> Outcome {
        match &self.cube {
            Some(cube) => solve_case(&self.problem(), cube, &Budget::new(limits)),
            None => solve(&self.problem(), limits),
        }
    }

    /// The piece that a `line` of a batch file or of results is tagged with, if it has a tag.
    pub fn read(line: &str) -> Result<Option<Self>> {
        Self::of(&json::parse(line)?)
    }

    pub(super) fn of(line: &Value) -> Result<Option<Self>> {
        // Without `split`, a key named `piece` is the user's own and not a tag.
        let tag = line.get("piece").filter(|tag| tag.get("split").is_some());
        tag.map(Self::from_tag).transpose().map_err(|error| error.at("piece"))
    }

    pub(crate) fn tag(&self) -> Value {
        let labels = Labels::new(self.whole.board(), Notation::Cells);
        serde_json::json!(Tag {
            format: FORMATS[usize::from(self.is_case())],
            split: format!("{:08x}", self.split),
            number: self.number,
            of: self.of,
            lines: self.plays.to_string(),
            jumps: labels.pairs(&self.jumps),
            over: labels.middles(&self.jumps),
            case: self.cube.as_ref().map(|cube| CaseTag::of(cube, self.whole.board())),
            problem: json::write(&self.whole),
        })
    }

    fn from_tag(tag: &Value) -> Result<Self> {
        if FORMATS.iter().all(|&format| tag["format"] != format) {
            bail!("it has format {}; this release reads 1 and 2", tag["format"]);
        }
        let tag = Tag::deserialize(tag).map_err(Error::new)?;
        let whole = Puzzle::from_json(&tag.problem, Reading::default())?.problem;
        if !whole.has_listed_goals() {
            bail!("a problem with `reach`, `clear` or `survivor` is never split");
        }
        let labels = Labels::new(whole.board(), Notation::Cells);
        let played = MoveList::from(tag.jumps).over(tag.over).play(&labels, whole.start());
        let (jumps, _) = played.map_err(Error::new)?;
        let cube = tag.case.as_ref().and_then(|case| case.read(whole.board()));
        if cube.is_some() != tag.case.is_some()
            || tag.format != FORMATS[usize::from(cube.is_some())]
        {
            bail!("its case is damaged");
        }
        let Tag { number, of, .. } = tag;
        match (u32::from_str_radix(&tag.split, 16), tag.lines.parse().map(Natural)) {
            // A split can have a few more pieces than were asked for.
            (Ok(split), Ok(plays)) if (1..=of).contains(&number) && of <= 2 * MAX_PIECES => {
                Ok(Self { whole, split, number, of, jumps, plays, cube })
            }
            _ => bail!("its numbers are damaged"),
        }
    }

    /// A checksum of the piece's position, of the number of plays that lead to it, and of its case.
    pub(super) fn fingerprint(&self) -> u32 {
        let holes = self.position().iter().map(|hole| hole.index() as u8);
        let mut bytes: Vec<_> = holes.chain(format!("/{}", self.plays).into_bytes()).collect();
        if let Some(cube) = &self.cube {
            let CaseTag { length, bounds, .. } = CaseTag::of(cube, self.whole.board());
            bytes.extend(format!("/{length}/{}", bounds.join("/")).into_bytes());
        }
        crc32fast::hash(&bytes)
    }

    pub(super) fn position(&self) -> Position {
        self.whole.start().flipped_by(&self.jumps)
    }
}

/// A checksum of a problem and its pieces in order. It tells splits apart, and shows that a set of
/// pieces is complete and unaltered.
pub(super) fn checksum(whole: &Problem, fingerprints: impl Iterator<Item = u32>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(json::write(whole).to_string().as_bytes());
    fingerprints.for_each(|fingerprint| hasher.update(&fingerprint.to_le_bytes()));
    hasher.finalize()
}

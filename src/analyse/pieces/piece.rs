//! A piece, and the tag that travels with it from `split` through `batch` to `merge`.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::count::Natural;
use crate::error::{Error, Result, bail};
use crate::game::{Jump, Position, Problem};
use crate::notation::{Labels, MoveList, Notation, Puzzle, Reading, json};

/// The most pieces that may be asked for.
#[doc(hidden)]
pub const MAX_PIECES: usize = 1_000_000;
/// The version of the tag's layout.
const FORMAT: u64 = 1;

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
    /// What remains to be solved.
    pub fn problem(&self) -> Problem {
        self.whole.continued_from(self.position())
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
            format: FORMAT,
            split: format!("{:08x}", self.split),
            number: self.number,
            of: self.of,
            lines: self.plays.to_string(),
            jumps: labels.pairs(&self.jumps),
            over: labels.middles(&self.jumps),
            problem: json::write(&self.whole),
        })
    }

    fn from_tag(tag: &Value) -> Result<Self> {
        if tag["format"] != FORMAT {
            bail!("it has format {}; this release reads {FORMAT}", tag["format"]);
        }
        let tag = Tag::deserialize(tag).map_err(Error::new)?;
        let whole = Puzzle::from_json(&tag.problem, Reading::default())?.problem;
        if !whole.has_listed_goals() {
            bail!("a problem with `reach`, `clear` or `survivor` is never split");
        }
        let labels = Labels::new(whole.board(), Notation::Cells);
        let played = MoveList::from(tag.jumps).over(tag.over).play(&labels, whole.start());
        let (jumps, _) = played.map_err(Error::new)?;
        let Tag { number, of, .. } = tag;
        match (u32::from_str_radix(&tag.split, 16), tag.lines.parse().map(Natural)) {
            // A split can have a few more pieces than were asked for.
            (Ok(split), Ok(plays)) if (1..=of).contains(&number) && of <= 2 * MAX_PIECES => {
                Ok(Self { whole, split, number, of, jumps, plays })
            }
            _ => bail!("its numbers are damaged"),
        }
    }

    /// A checksum of the piece's position and of the number of plays that lead to it.
    pub(super) fn fingerprint(&self) -> u32 {
        let holes = self.position().iter().map(|hole| hole.index() as u8);
        let bytes: Vec<_> = holes.chain(format!("/{}", self.plays).into_bytes()).collect();
        crc32fast::hash(&bytes)
    }

    pub(super) fn position(&self) -> Position {
        self.jumps.iter().fold(self.whole.start(), |position, jump| position ^ jump.holes())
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

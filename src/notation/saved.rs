//! All that a puzzle holds, in a form that can travel between processes. It is no stable format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::diagram::Rulers;
use super::puzzle::{Planning, Puzzle};
use super::reading::Reading;
use super::{Labels, Notation, json};
use crate::error::{Error, Result};

#[derive(Serialize, Deserialize)]
struct Saved {
    game: Value,
    played: String,
    has_target: bool,
    texts: [Option<String>; 4],
    other_names: Vec<String>,
    planning: Planning,
    rulers: Rulers,
}

#[doc(hidden)]
impl Puzzle {
    /// The text from which [`restored`](Self::restored) makes an equal puzzle.
    pub fn saved(&self) -> String {
        let game = json::write(&self.whole_game());
        let Self {
            problem,
            played,
            has_target,
            name,
            title,
            other_names,
            source,
            certainty,
            planning,
            rulers,
        } = self.clone();
        let played = Labels::new(problem.board(), Notation::Cells).line(&played);
        let texts = [name, title, source, certainty];
        serde_json::json!(Saved { game, played, has_target, texts, other_names, planning, rulers })
            .to_string()
    }

    /// Reads what [`saved`](Self::saved) wrote.
    pub fn restored(text: &str) -> Result<Self> {
        let Saved { game, played, has_target, texts, other_names, planning, rulers } =
            serde_json::from_str(text).map_err(Error::new)?;
        let game =
            Self::from_json(&game, Reading { may_be_full: true, ..Reading::default() })?.problem;
        let labels = Labels::new(game.board(), Notation::Cells);
        let (played, _) = labels.read_line(&played, game.start())?.map_err(Error::new)?;
        let problem = game.after(&played).map_err(Error::new)?;
        let [name, title, source, certainty] = texts;
        Ok(Self {
            problem,
            played,
            has_target,
            name,
            title,
            other_names,
            source,
            certainty,
            planning,
            rulers,
        })
    }
}

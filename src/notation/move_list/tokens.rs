//! Splits one line of text into labels, arrows and words.

use crate::error::{Result, bail};
use crate::notation::labels::has_algebraic;
use crate::notation::scheme::{Form, LETTERS};
use crate::notation::text::quoted;

/// What arrows are made of: `-`, `->`, `=>`, and the dashes and arrows of word processors.
pub const ARROW_PARTS: &str = "->=–—−‐‑→⇒⟶⟹➔➜➝➞➡⭢»›≫";
/// What stands between moves.
const SEPARATORS: &str = ",;./|";
/// What may stand around labels and moves without meaning anything.
const DECORATION: &str = "()[]{}\"'`*•“”‘’!";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Label(String),
    Arrow,
    /// The next label names the peg that is taken.
    Over,
    Separator,
}

/// What a word does in a sentence such as "Peg 4 jumps over 2 to land on 1".
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    From,
    To,
    Over,
    /// Like `Over`, but the word may come after its label, as in "45 removed".
    Taken,
    Then,
    Filler,
}

const WORDS: [(Word, &str); 6] = [
    (Word::From, "from"),
    (Word::To, "to into onto land lands landing landed"),
    (
        Word::Over,
        "over across via jumps jumping jumped remove removes removing take takes taking capture \
         captures capturing",
    ),
    (Word::Taken, "removed taken captured"),
    (Word::Then, "then and"),
    (
        Word::Filler,
        "peg pin tee marble ball piece hole position pos space spot slot square cell number the it \
         is was at in on move moves moved moving jump hop hops leap leaps go goes step empty",
    ),
];

/// What `word` does, if it is one of the [`WORDS`].
pub fn known_word(word: &str) -> Option<Word> {
    let has_it = |(_, all): &&(Word, &str)| all.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    WORDS.iter().find(has_it).map(|found| found.0)
}

/// Each direction with its step in columns and rows, and its spellings. Its first spelling stands in
/// for the label of the hole where a jump lands.
const DIRECTIONS: [((i32, i32), &str); 8] = [
    ((0, -1), "up u north n ↑ ⬆ ^"),
    ((0, 1), "down d south s ↓ ⬇ v"),
    ((-1, 0), "left l west w ← ⬅ <"),
    ((1, 0), "right r east e"),
    ((-1, -1), "up-left upleft ul north-west northwest nw ↖"),
    ((1, -1), "up-right upright ur north-east northeast ne ↗"),
    ((-1, 1), "down-left downleft dl south-west southwest sw ↙"),
    ((1, 1), "down-right downright dr south-east southeast se ↘"),
];

/// The step and the name of the direction that `word` spells.
pub fn direction(word: &str) -> Option<((i32, i32), &'static str)> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let spells = |(_, all): &(_, &str)| all.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    DIRECTIONS.into_iter().find(spells).and_then(|(step, all)| Some((step, all.split(' ').next()?)))
}

/// The step of the direction that `label` stands for, if it is not the label of a hole.
pub fn step(label: &str) -> Option<(i32, i32)> {
    direction(label).filter(|found| found.1 == label).map(|found| found.0)
}

/// The tokens of `line`, whose labels have the given `form`, and whether the line has words, as a title
/// does. The number of a move is dropped.
pub fn tokenize(line: &str, form: Form) -> Result<(Vec<Token>, bool)> {
    let (mut tokens, mut is_prose, mut rest) = (Vec::new(), false, line.trim_start());
    // A dash and a space at the start of a line are a list's bullet, and `>` quotes a message.
    rest = rest.strip_prefix("- ").unwrap_or(rest).trim_start_matches('>');
    // In the letter notation, a prefix such as `x:x=` gives the vacancy and the finish. It is skipped.
    if let (Form::Letter, [_, b':', _, b'=', ..]) = (form, rest.as_bytes()) {
        rest = &rest[4..];
    }
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if ARROW_PARTS.contains(first) {
            length = rest.find(|c| !ARROW_PARTS.contains(c)).unwrap_or(rest.len());
            tokens.push(Token::Arrow);
        } else if SEPARATORS.contains(first) {
            tokens.push(Token::Separator);
        } else if matches!(form, Form::Pair { .. })
            && let Some((label, used)) = pair(rest)
        {
            length = used;
            tokens.push(Token::Label(label));
        } else if !first.is_whitespace() && !DECORATION.contains(first) {
            length = word_length(rest);
            let (word, after) = rest.split_at(length);
            let bare = word.trim_end_matches(':');
            let is_numbering = bare.bytes().all(|byte| byte.is_ascii_digit())
                && (bare != word
                    || after.starts_with(['.', ')']) && after.contains(char::is_alphanumeric))
                && !matches!(tokens.last(), Some(Token::Arrow | Token::Over))
                && direction(after.trim_matches([' ', ','])).is_none();
            if is_numbering {
                tokens.push(Token::Separator);
            } else if matches!(form, Form::Pair { .. }) && word.parse::<u32>().is_ok() {
                bail!("{} is only half of a pair", quoted(word));
            } else if is_label(bare) {
                tokens.push(Token::Label(bare.into()));
            } else if word.len() == 4
                && [word.get(..2), word.get(2..)].iter().all(|it| it.is_some_and(has_algebraic))
            {
                let [from, to] = [&word[..2], &word[2..]].map(|label| Token::Label(label.into()));
                tokens.extend([from, Token::Arrow, to]);
            } else if let Some((_, name)) = direction(word)
                && !(word == "<" && after.starts_with(['-', '=']))
                && (form != Form::Letter || !is_letters(word))
                && tokens.iter().any(|token| matches!(token, Token::Label(_)))
            {
                add_word(Word::To, &mut tokens);
                tokens.push(Token::Label(name.into()));
            } else if let Some(word) = known_word(bare) {
                is_prose |= word != Word::Then;
                add_word(word, &mut tokens);
            } else if form == Form::Letter && is_letters(word) {
                let labels = word.chars().map(|letter| Token::Label(letter.into()));
                tokens.extend(labels.flat_map(|label| [Token::Arrow, label]).skip(1));
            } else {
                bail!("{} is neither a hole nor an arrow", quoted(word));
            }
        }
        rest = &rest[length..];
    }
    // The end of a line ends a move, unless the line ends with an arrow.
    if tokens.last().is_some_and(|last| *last != Token::Arrow) {
        tokens.push(Token::Separator);
    }
    Ok((tokens, is_prose))
}

/// How many bytes the first word of `text` takes. `down-left` is one word, and `46d` is two.
fn word_length(text: &str) -> usize {
    let end =
        |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != ':').unwrap_or(text.len());
    let (word, after) = text.split_at(end(text));
    let hyphenated = &text[..word.len() + after.strip_prefix('-').map_or(0, |next| 1 + end(next))];
    let label = word.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    match word.len() {
        _ if direction(hyphenated).is_some() => hyphenated.len(),
        _ if is_label(label) && direction(&word[label.len()..]).is_some() => label.len(),
        length => length.max(text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// Adds the tokens for `word`. Of several words in a row, as in "jumps to" or "and lands on", the last
/// decides what the next label means.
pub fn add_word(word: Word, tokens: &mut Vec<Token>) {
    let mut drop_trailing = |kinds: &[Token]| {
        while tokens.pop_if(|last| kinds.contains(last)).is_some() {}
    };
    match word {
        Word::From => drop_trailing(&[Token::Over]),
        Word::To => {
            drop_trailing(&[Token::Arrow, Token::Over, Token::Separator]);
            tokens.push(Token::Arrow);
        }
        Word::Over | Word::Taken => {
            drop_trailing(&[Token::Over]);
            let follows =
                matches!(tokens[..], [.., Token::Label(_) | Token::Separator, Token::Label(_)]);
            tokens.insert(tokens.len() - usize::from(word == Word::Taken && follows), Token::Over);
        }
        Word::Then => tokens.push(Token::Separator),
        Word::Filler => {}
    }
}

/// `line` up to its `#`, unless that is the number sign of `Peg #4`.
pub fn without_comment(line: &str) -> String {
    let mut parts = line.split('#');
    let mut kept = parts.next().unwrap_or("").to_owned();
    for part in parts {
        if !kept.trim_end().ends_with(char::is_alphabetic)
            || !part.starts_with(|c: char| c.is_ascii_digit())
        {
            break;
        }
        kept += part;
    }
    kept
}

/// If `text` begins with two numbers, as in `3, 1`: their label, `(3,1)`, and how many bytes they take.
fn pair(text: &str) -> Option<(String, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (first, rest) = text.split_at(digits(text));
    let rest =
        rest.strip_prefix(':').unwrap_or(rest.trim_start_matches([',', ';', ' ', '\t', '"']));
    let (second, rest) = rest.split_at(digits(rest));
    (is_label(first) && is_label(second))
        .then(|| (format!("({first},{second})"), text.len() - rest.len()))
}

/// Rewrites `(46,44)` and `(46,45,44)` with arrows, and also a line that is just `46,44`. Three labels
/// without brackets are a jump only if `names_three` is set: the table's heading names three columns.
pub fn tuples_as_jumps(line: &str, names_three: bool) -> String {
    let joined = |part: &str| {
        let inner = part.trim_end_matches([')', ']']);
        let holes: Vec<_> =
            inner.split([',', ';']).map(|hole| hole.trim_matches([' ', '"', '\''])).collect();
        let most = if names_three || inner != part { 3 } else { 2 };
        match (2..=most).contains(&holes.len()) && holes.iter().all(|hole| is_label(hole)) {
            true => holes.join("-") + &part[inner.len()..],
            false => part.into(),
        }
    };
    line.split_inclusive(['(', ')', '[', ']']).map(joined).collect()
}

/// Whether `line` has something that looks like a jump, so that skipping it as a title could lose one.
pub fn may_hold_a_jump(line: &str, form: Form) -> bool {
    if form == Form::Letter
        && line.split(|c: char| !c.is_alphabetic()).next().is_some_and(is_letters)
    {
        return true;
    }
    let line = line.to_lowercase().replace(" to ", "-").replace(" over ", "-");
    let line = line.replace(|c| c == ' ' || DECORATION.contains(c), "");
    let parts: Vec<_> = line.split(|c| ARROW_PARTS.contains(c)).filter(|p| !p.is_empty()).collect();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_joined =
        |pair: &[&str]| pair[0].ends_with(is_digit) && pair[1].chars().take(3).any(is_digit);
    parts.windows(2).any(is_joined)
}

pub fn is_label(word: &str) -> bool {
    let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_number =
        |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    word.len() - digits.len() <= 2 && digits.splitn(2, ':').all(is_number)
}

fn is_letters(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| LETTERS.contains(letter))
}

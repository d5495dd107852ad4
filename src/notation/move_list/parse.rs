//! Turns the text of a play into jumps, whose holes are still labels.

use std::collections::BTreeSet;

use super::tokens::{
    ARROW_PARTS, Token, is_label, may_hold_a_jump, step, tokenize, tuples_as_jumps, without_comment,
};
use crate::error::{Error, Result, bail, message};
use crate::notation::scheme::Form;
use crate::notation::text::{name_key, quoted, tidy};

/// One jump as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The labels of its two ends. In place of the second may stand a direction, such as `down`, or
    /// nothing if the peg that is taken is named.
    pub ends: [String; 2],
    /// The peg that it takes, if that was named.
    pub taken: Option<String>,
    /// Whether it shares a label with the jump before, as the second jump of `75-73-53` does.
    pub continues: bool,
}

impl From<[String; 2]> for Written {
    fn from(ends: [String; 2]) -> Self {
        Self { ends, taken: None, continues: false }
    }
}

/// The jumps of a text, and an error to report if they turn out to be illegal, for instance because a
/// line that was skipped as a title may have held a jump.
pub type Parsed = (Vec<Written>, Option<Error>);

/// The readings of `text`, whose labels have the given `form`; there is at least one. People also put
/// arrows between moves, as in `46-44 > 65-45`, so each kind of arrow is tried in that role too.
pub fn readings(text: &str, form: Form) -> Result<Vec<Parsed>> {
    let mut text = tidy(text);
    // Beside the arrows for other directions, an arrow to the right is a direction too.
    let is_direction = |c| "↑↓←⬆⬇⬅↖↗↙↘^<".contains(c);
    if !text.contains("->")
        && text
            .lines()
            .map(without_comment)
            .any(|line| line.contains(is_direction) || line.ends_with(" v"))
    {
        text = text.replace(['→', '➡', '>'], " right ");
    }
    let (characters, in_arrow) =
        (Vec::from_iter(text.chars()), |c| c == ' ' || ARROW_PARTS.contains(c));
    let runs = || characters.chunk_by(|&a, &b| in_arrow(a) == in_arrow(b));
    let arrows =
        BTreeSet::from_iter(runs().filter(|run| run.iter().any(|&c| ARROW_PARTS.contains(c))));
    // Pairs are joined even without an arrow, so their only kind of arrow must stay within moves.
    let is_sole = arrows.len() == 1
        && matches!(form, Form::Pair { .. })
        && !text.contains(char::is_alphabetic);
    let as_written = parse(&text, form);
    let parted = |arrow: &[char]| {
        let run = |run| if run == arrow { " ; ".into() } else { String::from_iter(run) };
        let (jumps, doubt) = parse(&String::from_iter(runs().map(run)), form).ok()?;
        // A new doubt means that a move has lost its arrow, and now looks like a title.
        let is_sound = doubt.is_none() || as_written.as_ref().is_ok_and(|own| own.1 == doubt);
        is_sound.then_some((jumps, doubt))
    };
    let candidates = arrows.into_iter().filter(|arrow| *arrow != ['-'] && !is_sole);
    let mut all = Vec::from_iter(candidates.take(4).filter_map(parted));
    match as_written {
        Err(error) if all.is_empty() => return Err(error),
        as_written => all.extend(as_written),
    }
    Ok(all)
}

fn parse(text: &str, form: Form) -> Result<Parsed> {
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(text)
        && let Ok(jumps) = serde::Deserialize::deserialize(json.get("jumps").unwrap_or(&json))
    {
        return Ok((Vec::<[String; 2]>::into_iter(jumps).map(Written::from).collect(), None));
    }
    // A list of single letters is the holes of one move, as a list of numbers is.
    if form == Form::Letter
        && let Ok(holes) = serde_json::from_str::<Vec<char>>(text)
    {
        return parse(&Vec::from_iter(holes.iter().map(char::to_string)).join("-"), form);
    }
    let is_pairs = matches!(form, Form::Pair { .. });
    // A pair may be written without a separator, as `31`, and is then parsed like any other label.
    if is_pairs
        && !text.contains(['(', '['])
        && let Ok(line) = parse(text, Form::Cells)
        && line
            .0
            .iter()
            .flat_map(|jump| &jump.ends)
            .all(|label| matches!(label.len(), 0 | 2) || step(label).is_some())
    {
        return Ok(line);
    }
    let lines = token_lines(text, form);
    // Leading lines of words are a title if they hold no jump. So is "From hole 1 to hole 13", if no
    // later line has words.
    let only_prose = lines.len() > 1 && lines[1..].iter().all(|line| !line.is_prose);
    let (mut tokens, mut title, mut doubt) = (Vec::new(), None, None);
    for Line { text: line, number, is_prose, tokens: found } in lines {
        let has_jump = || {
            let joins = |found: &Vec<_>| join(found, is_pairs).is_ok_and(|jumps| !jumps.is_empty());
            let has_one = found.as_ref().is_ok_and(joins) || may_hold_a_jump(&line, form);
            has_one && !(only_prose && found.is_ok() && name_key(&line).starts_with("from"))
        };
        if !tokens.is_empty() || !is_prose || has_jump() {
            tokens.extend(found?);
            continue;
        }
        let no_jump = || Error::new(quoted(line.trim()) + " is taken for a title").at_line(number);
        let error = found.err().unwrap_or_else(no_jump);
        let words =
            Vec::from_iter(line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
        let is_like_jump = words.len() == 2 && is_label(words[0]) && !words[1].contains("move");
        if is_like_jump || words.iter().filter(|word| is_label(word)).count() > 1 {
            let advice = "; write a jump as 46-44, and begin a title with #";
            doubt = Some(error.clone().reworded(|cause| message![cause, advice]));
        }
        title.get_or_insert(error);
    }
    let jumps = join(&tokens, is_pairs)?;
    // In `46-44 (31 left)`, the word is a remark and not a jump.
    let joins_holes = |jump: &Written| jump.ends.iter().all(|end| step(end).is_none());
    if jumps.iter().any(joins_holes) && jumps.iter().any(|jump| step(&jump.ends[1]).is_some()) {
        bail!("some jumps have a direction and others have none; begin a remark with #");
    }
    if tokens.iter().all(|(token, _)| *token != Token::Arrow)
        && jumps.windows(2).any(|two| two[0].continues && two[1].continues)
    {
        doubt = Some(Error::new("with no arrows, put a comma or a line break after each move"));
    }
    title.filter(|_| jumps.is_empty()).map_or(Ok((jumps, doubt)), Err)
}

/// A line of the text that is not blank.
struct Line {
    text: String,
    number: usize,
    /// Whether it has words.
    is_prose: bool,
    /// Its tokens, each with the number of the line.
    tokens: Result<Vec<(Token, usize)>>,
}

fn token_lines(text: &str, form: Form) -> Vec<Line> {
    let is_pairs = matches!(form, Form::Pair { .. });
    let heading = name_key(text.lines().next().unwrap_or(""));
    let names_three = heading.contains("from") && heading.contains("over");
    let read = |(line, number)| {
        let text = without_comment(line);
        let text = if is_pairs { text } else { tuples_as_jumps(&text, names_three) };
        let found = tokenize(&text, form).map_err(|error| error.at_line(number));
        let is_prose = found.as_ref().ok().is_none_or(|(_, is_prose)| *is_prose);
        let tokens = found.map(|(found, _)| found.into_iter().map(|it| (it, number)).collect());
        Line { text, number, is_prose, tokens }
    };
    let lines = without_numbering(text, if is_pairs { 5 } else { 3 }).into_iter().zip(1..);
    lines.map(read).filter(|line| line.tokens != Ok(Vec::new())).collect()
}

/// The lines of `text`, without their first numbers if those count the moves: 1, 2, 3. A line is taken
/// for a numbered move if it has at least `least` numbers.
fn without_numbering(text: &str, least: usize) -> Vec<&str> {
    let numbers = |line| str::split(line, |c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
    let is_move = |line| numbers(line).count() >= least;
    let moves = || text.lines().filter(|line| is_move(line));
    let counts = moves().count() > 1
        && moves().zip(1..).all(|(line, at)| {
            let after = after_first_number(line);
            let is_hole = ["-", " ->", " =>", "→", " →", " to ", " over ", " jumps "];
            numbers(line).next() == Some(&at.to_string())
                && !is_hole.iter().any(|arrow| after.starts_with(arrow))
        });
    let rest = |line| {
        after_first_number(line).trim_start_matches([' ', '\t', '-', '–', ':', '.', ')', ',', ';'])
    };
    text.lines().map(|line| if counts && is_move(line) { rest(line) } else { line }).collect()
}

fn after_first_number(line: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    line.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit)
}

/// Joins labels into jumps. If the text has no arrow at all, neighbouring labels are joined, and labels
/// that are pairs are joined even across a comma.
pub fn join(tokens: &[(Token, usize)], is_pairs: bool) -> Result<Vec<Written>> {
    let kinds: Vec<_> = tokens.iter().map(|(token, _)| token).collect();
    // In `13 over 14 6 over 9`, the label after 14 begins a jump.
    let begins_jump = |rest: &[&Token]| matches!(rest, [Token::Label(_), Token::Over, ..]);
    let is_bare = !kinds.contains(&&Token::Arrow);
    let mut jumps = Vec::<Written>::new();
    // The label where the moving peg stands, whether a jump brought it there, and the peg it is about
    // to take.
    let (mut at, mut landed, mut taken) = (None::<&String>, false, None);
    let mut rest = &kinds[..];
    loop {
        let line = tokens.get(tokens.len() - rest.len()).or(tokens.last()).map_or(1, |last| last.1);
        let jump = jumps.len() + 1;
        let fail = |cause: &str| {
            bail!(line = line, "line {line}, jump {jump}: {cause}; write a jump as 46-44")
        };
        let open = at.filter(|_| !landed);
        let has_arrow = rest.first() == Some(&&Token::Arrow);
        let is_joined = has_arrow || is_bare && !(taken.is_some() && begins_jump(rest));
        rest = match (rest, at) {
            (
                [Token::Arrow, Token::Label(to), rest @ ..] | [Token::Label(to), rest @ ..],
                Some(from),
            ) if is_joined => {
                let ends = [from.clone(), to.clone()];
                jumps.push(Written { taken: taken.take(), continues: landed, ..ends.into() });
                (at, landed) = (Some(to), true);
                rest
            }
            // A jump such as `13 over 14` ends where no arrow follows.
            (_, Some(from)) if open.is_some() && taken.is_some() && !has_arrow => {
                jumps.push(Written { taken: taken.take(), ..[from.clone(), String::new()].into() });
                at = None;
                rest
            }
            ([Token::Arrow, ..], _) => return fail("an arrow lacks a hole on one side"),
            ([Token::Over, Token::Label(label), rest @ ..], _) => {
                let is_ahead =
                    open.is_some() || at.is_some() && rest.first() == Some(&&Token::Arrow);
                let behind = jumps.last_mut().map(|jump| &mut jump.taken);
                match if is_ahead { Some(&mut taken) } else { behind } {
                    Some(free @ None) => *free = Some(label.clone()),
                    _ => return fail(&format!("no jump is there to take {}", quoted(label))),
                }
                rest
            }
            ([Token::Separator, rest @ ..], _)
                if open.is_some()
                    && (is_pairs && is_bare || rest.first() == Some(&&Token::Over)) =>
            {
                rest
            }
            (_, Some(label)) if !landed => return fail(&format!("{} stands alone", quoted(label))),
            ([Token::Over, ..], _) => return fail("the peg that is taken is not named"),
            ([Token::Label(label), rest @ ..], _) => {
                (at, landed) = (Some(label), false);
                rest
            }
            ([Token::Separator, rest @ ..], _) => {
                at = None;
                rest
            }
            ([], _) => return Ok(jumps),
        };
    }
}

//! Gives each sign its cell: by its field in a table, or by its column in a drawing.

use std::collections::BTreeMap;

use super::marks::{Context, Mark, Role, by_row, distinct};
use super::rows::{MAX_CHARACTERS, Row};
use super::signs::{BLANK, is_drawn, whole_number};
use crate::error::{Choice, Error, Result, bail};
use crate::game::Lattice;

/// The signs of a drawing in reading order, and whether the drawing is *staggered*: every other row is
/// half a cell out of step. Staggered rows get the cells of the triangular lattice, as if they were
/// drawn flush left.
pub type Drawing<'a> = (Vec<Mark<'a>>, bool);

/// The drawings that stand side by side in `rows`; there is at least one.
pub fn place<'a>(rows: &'a [Row], symbols: &[char], context: Context) -> Result<Vec<Drawing<'a>>> {
    let may_part = !matches!(context.role, Role::Target(_)) && !symbols.contains(&BLANK);
    let parts = |marks| if may_part { side_by_side(marks) } else { vec![marks] }.into_iter();
    if let Some(separator) = [';', ',', '|', '\t'].into_iter().find(|&c| is_table(rows, c, symbols))
    {
        return Ok(parts(fields(rows, separator)).map(|marks| (marks, false)).collect());
    }
    let is_decimals = |row: &Row| {
        let mut cells = row.text.split([' ', '\t', '|']).filter(|cell| !cell.is_empty());
        cells.clone().count() > 1 && cells.all(|cell| whole_number(cell).is_some())
    };
    if rows.iter().all(is_decimals)
        || !symbols.contains(&'-') && rows.iter().any(|row| row.text.contains("-1 "))
    {
        let mut marks = fields(rows, ' ');
        marks.iter_mut().for_each(|mark| mark.cell.0 = mark.column as i32);
        // A minus sign shifts a number by one column, so only a wide gap separates two drawings.
        let is_wide = |row: &Row| row.text.trim().contains("    ");
        let parts = if rows.iter().all(is_wide) { parts(marks) } else { vec![marks].into_iter() };
        return parts.map(|marks| Ok((words(marks)?, false))).collect();
    }
    let tabs = |row: &'a Row| &row.text[..row.text.trim_end().rfind('\t').map_or(0, |at| at + 1)];
    let indent = tabs(&rows[0]);
    let marks = match rows.iter().find(|row| tabs(row) != indent) {
        None => columns(rows, symbols, 1),
        Some(Row { line, .. }) => {
            // The width of a tab is not written down: take the one that makes the board symmetric.
            let mut readings = [4, 8, 2].into_iter().map(|tab| columns(rows, symbols, tab));
            let unknown =
                format!("line {line}: the width of a tab is not known; indent with spaces");
            readings.find(|marks| is_mirrored(marks)).ok_or(Error::new(unknown).with_line(*line))?
        }
    };
    parts(marks).map(|marks| drawing(marks, context.lattice)).collect()
}

/// Whether `separator` stands between the cells of `rows`, rather than around or between drawings.
fn is_table(rows: &[Row], separator: char, symbols: &[char]) -> bool {
    let inner = |row: &Row| row.text.trim_matches([' ', '\t', '|', separator]).contains(separator);
    let has_drawing = |row: &&Row| row.text.split(separator).any(|it| is_drawn(it.trim(), symbols));
    let drawn = rows.iter().filter(has_drawing);
    let differ = |measure: &dyn Fn(&str) -> usize| {
        rows.iter().any(|row| measure(&row.text) != measure(&rows[0].text))
    };
    // A ruled grid that follows the outline of a board has fewer lines in its indented rows.
    let is_outline = || {
        differ(&|row| row.matches('|').count()) && differ(&|row| row.len() - row.trim_start().len())
    };
    !symbols.contains(&separator)
        && rows.iter().any(inner)
        && (";,".contains(separator) || 2 * drawn.count() <= rows.len())
        && !(separator == '|' && is_outline())
}

/// Cuts `marks` into drawings wherever a strip of blanks runs through all rows. A single row needs a
/// gap twice as wide, and a drawing with only one sign is never cut, since its blanks may be cells.
fn side_by_side(marks: Vec<Mark>) -> Vec<Vec<Mark>> {
    // Takes the median spacing, since a row may be out of step or have only one sign of each drawing.
    let mut pitches: Vec<_> = by_row(&marks).filter_map(gap).collect();
    pitches.sort_unstable();
    let pitch = pitches.get(pitches.len().saturating_sub(1) / 2).unwrap_or(&2);
    let least = pitch * if by_row(&marks).count() > 1 { 1 } else { 2 };
    let mut columns: Vec<_> = marks.iter().map(|mark| mark.cell.0).collect();
    columns.sort_unstable();
    let gaps = columns.windows(2).filter(|pair| pair[1] - pair[0] > least);
    let starts: Vec<_> = gaps.map(|pair| pair[1]).collect();
    if starts.is_empty() || distinct(&marks).len() < 2 {
        return vec![marks];
    }
    let mut parts = vec![Vec::new(); starts.len() + 1];
    for mark in marks {
        parts[starts.partition_point(|&start| start <= mark.cell.0)].push(mark);
    }
    parts
}

/// Adds a mark for each blank that is an empty hole. If `is_framing`, another sign stands for no hole,
/// so every blank in the rectangle counts. Otherwise only blanks between two signs of a row or a column
/// do.
pub fn with_blanks(marks: Vec<Mark>, is_framing: bool) -> Result<Vec<Mark>> {
    let mut all = BTreeMap::from_iter(marks.iter().map(|mark| ((mark.cell.1, mark.cell.0), *mark)));
    let spans = |along: fn(&Mark) -> (i32, i32)| {
        let mut spans = BTreeMap::new();
        for (at, across) in marks.iter().map(along) {
            let span = spans.entry(across).or_insert((at, at));
            *span = (at.min(span.0), at.max(span.1));
        }
        spans
    };
    let (rows, columns) = (spans(|mark| mark.cell), spans(|mark| (mark.cell.1, mark.cell.0)));
    let ends = columns.keys().next().zip(columns.keys().last());
    let (&left, &right) = ends.ok_or_else(|| Error::new("there is no diagram"))?;
    if (right - left) as usize * rows.len() > MAX_CHARACTERS {
        bail!(kind = TooLarge, "the diagram has more than the limit of {MAX_CHARACTERS} cells");
    }
    for (&y, &(first, last)) in &rows {
        let in_column =
            |x| columns.get(&x).is_some_and(|&(top, bottom)| (top..bottom).contains(&y));
        for x in
            (left..=right).filter(|&x| is_framing || (first..last).contains(&x) || in_column(x))
        {
            all.entry((y, x)).or_insert(Mark { sign: "\0", cell: (x, y), ..marks[0] });
        }
    }
    Ok(all.into_values().collect())
}

/// The marks for the fields of a table. An empty field is no hole.
fn fields(rows: &[Row], separator: char) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        let mut column = row.offset + 1;
        for (field, x) in row.text.split(separator).zip(0..) {
            let sign = field.trim_matches([' ', '\t', '"', '\'', '|']);
            if !sign.is_empty() {
                let sign = whole_number(sign).unwrap_or(sign);
                marks.push(Mark { sign, line: row.line, column, cell: (x, y) });
            }
            column += field.chars().count() + 1;
        }
    }
    marks
}

/// Gives cells to numbers that are separated by spaces. Numbers differ in width, so their columns on
/// the screen mean nothing, and every row must have the same count.
fn words(mut marks: Vec<Mark>) -> Result<Vec<Mark>> {
    let width = by_row(&marks).next().map_or(0, <[_]>::len);
    for row in marks.chunk_by_mut(|a, b| a.cell.1 == b.cell.1) {
        if row.len() != width {
            let (line, found) = (row[0].line, row.len());
            bail!(line = line, "line {line} has {found} cells, but the first row has {width}");
        }
        row.iter_mut().zip(0..).for_each(|(mark, x)| mark.cell.0 = x);
    }
    Ok(marks)
}

/// A mark for each character that is not a blank or a border. The `x` of its cell is, for now, its
/// column on the screen, with a tab stop every `tab` columns.
fn columns<'a>(rows: &'a [Row], symbols: &[char], tab: i32) -> Vec<Mark<'a>> {
    let mut marks = Vec::with_capacity(rows.iter().map(|row| row.text.len()).sum());
    for (row, y) in rows.iter().zip(0..) {
        let mut x = 0;
        let text = row.text.trim_end_matches(|c| ",;".contains(c) && !symbols.contains(&c));
        for (sign, column) in text.split_inclusive(|_| true).zip(row.offset + 1..) {
            if !sign.starts_with(|c| " \t|\"".contains(c) && !symbols.contains(&c)) {
                marks.push(Mark { sign, line: row.line, column, cell: (x, y) });
            }
            x += match sign {
                "\t" => tab - x % tab,
                "\"" if !symbols.contains(&'"') => 0,
                _ if sign.is_ascii() => 1,
                _ => console::measure_text_width(sign).max(1) as i32,
            };
        }
    }
    marks
}

/// The least distance between two signs of `row`.
fn gap(row: &[Mark]) -> Option<i32> {
    row.windows(2).map(|pair| pair[1].cell.0 - pair[0].cell.0).min()
}

/// Converts the screen columns of `marks` into the columns of the board.
fn drawing(mut marks: Vec<Mark>, lattice: Option<Lattice>) -> Result<Drawing> {
    let pitch = by_row(&marks).filter_map(gap).min().unwrap_or(2);
    if pitch == 1 {
        let spaced = by_row(&marks).filter(|row| row.len() > 2 && gap(row) == Some(2)).count();
        let tight: Vec<_> = by_row(&marks).filter(|row| gap(row) == Some(1)).collect();
        if tight.len() == 1 && spaced > 2 {
            let line = tight[0][0].line;
            bail!(line = line, "line {line} has signs that touch, but the other rows are spaced");
        }
        return Ok((marks, false));
    }
    // The first mark of each row that is off the grid, once row `y` is shifted right by `y * shear`
    // columns.
    let strays = |shear: i32| {
        let phase = |mark: &Mark| ((mark.cell.0 + shear * mark.cell.1) % pitch) as usize;
        let mut tally = vec![0; pitch as usize];
        marks.iter().for_each(|mark| tally[phase(mark)] += 1);
        let usual = (0..tally.len()).max_by_key(|&phase| tally[phase]);
        let stray = |row: &[Mark]| row.iter().any(|mark| Some(phase(mark)) != usual);
        by_row(&marks).filter(|row| stray(row)).map(|row| &row[0]).collect::<Vec<_>>()
    };
    let (square, slanted) = (strays(0), strays(pitch / 2));
    let may_slant = pitch % 2 == 0 && lattice != Some(Lattice::Square);
    let staggered = may_slant && slanted.len() < square.len();
    // A small square board with one row out of step looks staggered too, but is not symmetric.
    let lopsided = staggered && lattice != Some(Lattice::Triangular) && !is_mirrored(&marks);
    let stray = if staggered {
        slanted.first().or(square.first().filter(|_| lopsided))
    } else {
        square.first()
    };
    if let Some(Mark { line, cell: (_, y), .. }) = stray {
        let one_line = marks.iter().all(|mark| mark.line == *line);
        let row = if one_line { format!("row {}", y + 1) } else { format!("line {line}") };
        let between = format!("{row} sits between the columns of the others");
        let error = if slanted.is_empty() && lattice.is_none() {
            let choice = Choice::new("lattice", "triangular", "the rows are staggered");
            Error::question(between + " (a blank is no hole)", [choice])
        } else if staggered {
            Error::new(format!("{row} is out of step with the other staggered rows"))
        } else {
            Error::new(between)
        };
        return Err(error.with_line(*line).with_row(*y as usize + 1));
    }
    let shear = if staggered { pitch / 2 } else { 0 };
    marks.iter_mut().for_each(|mark| mark.cell.0 = (mark.cell.0 + shear * mark.cell.1) / pitch);
    Ok((marks, staggered))
}

/// Whether all rows have their middle in one column.
fn is_mirrored(marks: &[Mark]) -> bool {
    let mut middles = by_row(marks).map(|row| row[0].cell.0 + row[row.len() - 1].cell.0);
    middles.next().is_none_or(|first| middles.all(|middle| middle == first))
}

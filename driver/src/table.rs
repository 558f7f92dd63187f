//! Text in columns, for listings, profiles and reports.

const EXCERPT_CHARACTERS: usize = 60;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// The cells beyond the aligned columns follow as they are.
pub fn render(rows: &[Vec<String>], columns: &[Align]) -> String {
    let width = |column| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell: &String| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let pad = |(column, cell): (usize, &String)| match columns.get(column) {
            Some(Align::Left) => format!("{cell:<0$}", widths[column]),
            Some(Align::Right) => format!("{cell:>0$}", widths[column]),
            None => cell.clone(),
        };
        let cells: Vec<_> = row.iter().enumerate().map(pad).collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The start of some source text, on one line and with no control characters.
pub fn excerpt(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words = words.filter(|word| !word.is_empty()).take(EXCERPT_CHARACTERS);
    let line = words.collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

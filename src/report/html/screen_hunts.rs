//! Makes the page's data for each hunt for wrong screens.

use serde_json::{Value, json};

use super::link::PageLink;
use crate::data::CaseResult;
use crate::data::screens::{Grid, GridColour, GridExcerpt, ScreenFinding, ScreenHunt};
use crate::support::text;

/// The foreground, the background, and the names of the CSS classes.
type RunStyle = (u32, u32, Vec<&'static str>);

pub(super) fn screen_hunts(case: &CaseResult, link: &PageLink) -> Vec<Value> {
    let hunt = |(hunt, number): (&ScreenHunt, usize)| {
        let link = link.part(format!("screens-{number}"));
        json!({
            "subject": text::visible(&hunt.subject),
            "oracle": ScreenHunt::ORACLE,
            "headline": hunt.headline(),
            "caveats": hunt.caveats(),
            "findings": Vec::from_iter(hunt.findings.iter().map(|found| finding(found, &link))),
        })
    };
    case.screen_hunts.iter().zip(1..).map(hunt).collect()
}

fn finding(found: &ScreenFinding, link: &PageLink) -> Value {
    let (grids, differences) = match &found.actual {
        Ok(actual) => {
            let excerpt = GridExcerpt::of(&found.expected, actual);
            let grids = [&found.expected, actual].map(|grid| styled_rows(grid, &excerpt));
            (Some(grids), excerpt.differences())
        }
        Err(no_answer) => (None, vec![no_answer.clone()]),
    };
    json!({
        "link": link.child(&found.name),
        "name": found.name,
        "input": found.shown_input(),
        "held": found.held,
        "grids": grids,
        "remarks": Vec::from_iter(differences.iter().chain(&found.remarks()).map(|it| text::visible(it))),
        "saved_case": found.case,
    })
}

/// Each row as runs of cells that look alike.
fn styled_rows(grid: &Grid, excerpt: &GridExcerpt<'_>) -> Vec<Vec<(String, RunStyle)>> {
    let styled_row = |row| {
        let mut runs: Vec<(String, RunStyle)> = Vec::new();
        for column in 0..grid.size.columns {
            let cell = grid.appearance(row, column);
            let is_wide = cell.width == 2;
            let has_cursor =
                grid.cursor.visible && (grid.cursor.row, grid.cursor.column) == (row, column);
            let is_wrong = excerpt.differing.contains(&(row, column));
            let marks = [("wide", is_wide), ("cursor", has_cursor), ("wrong-cell", is_wrong)];
            let classes = cell.attributes().into_iter().chain(marks);
            let classes = classes.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
            let [fg, bg] = [cell.fg, cell.bg].map(GridColour::rgb);
            let (text, style) = (text::visible(&cell.text), (fg, bg, classes));
            match runs.last_mut() {
                _ if cell.width == 0 => {}
                // A wide character gets a run of its own, so that it takes two columns in any font.
                Some((run, last)) if *last == style && !is_wide => run.push_str(&text),
                _ => runs.push((text, style)),
            }
        }
        runs
    };
    (0..grid.size.rows).map(styled_row).collect()
}

//! The HTML report: one page that needs nothing else, drawn from data by `page.js`.

mod page;
mod timeline;

pub(crate) use page::write_html;
pub(crate) use timeline::{Timeline, Timelines};

//! The HTML report: one page that needs nothing else, drawn from data by `page.js`.

mod page;
mod timeline;

pub(super) use page::HtmlPage;

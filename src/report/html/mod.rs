//! The HTML report: one page that needs nothing else. Its first screen is plain HTML, and the
//! scripts in `browser/` draw the rest from JSON.

mod entry;
mod failure;
mod fidelity;
mod link;
mod origin;
mod overview;
mod page;
mod recordings;
mod screen;
mod sides;
mod timeline;

pub(crate) use origin::RerunFlag;
pub(super) use page::HtmlPage;

//! The HTML report is one page that needs no other file. Its first screen is plain HTML, and the
//! scripts in `browser/` draw the rest from JSON.

mod causes;
mod entry;
mod failure;
mod fidelity;
mod link;
mod origin;
mod overview;
mod page;
mod recordings;
mod screen;
mod screen_hunts;
mod sides;
mod timeline;

pub(crate) use origin::RerunFlag;
pub(super) use page::HtmlPage;

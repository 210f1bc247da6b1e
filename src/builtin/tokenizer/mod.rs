//! A tokenizer adapter on ferriki-textmate, an independent port of vscode-textmate.

mod highlighter;
mod pinned;
mod server;

pub(crate) use server::serve;

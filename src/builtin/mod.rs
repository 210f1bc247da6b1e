//! Two targets for trying the engine: a terminal runtime and a tokenizer. Each runs as a child
//! process, like any other target, and shares no protocol types with its client.

#[cfg(feature = "builtin-runtime")]
pub(crate) mod runtime;
#[cfg(feature = "builtin-tokenizer")]
pub(crate) mod tokenizer;

//! A tokenizer adapter on ferriki-textmate.

pub(crate) fn serve() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

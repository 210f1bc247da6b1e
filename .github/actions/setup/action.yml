name: Set up
description: Installs Rust and Node, with the build cache
runs:
  using: composite
  steps:
    - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      shell: bash
    - uses: Swatinem/rust-cache@v2
    - uses: actions/setup-node@v7
      with:
        node-version: 24

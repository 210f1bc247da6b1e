name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked
      - run: npm ci --prefix tools/lint && npm run lint --prefix tools/lint
      - run: npm ci --prefix tests/browser && CHROMIUM=google-chrome FIREFOX=firefox npm test --prefix tests/browser

  core:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo install --locked --path . --target-dir target
      - run: rhaiform verify
      - run: rhaiform generate --check
      - run: rhaiform check
      - run: rhaiform run --jobs 4 --output out/report.json --junit out/junit.xml --html out/report.html
      - run: RHAIFORM_QUIRKS=all rhaiform run --jobs 4 --output out/quirks.json
      - run: rhaiform explore --seed 1 --steps 1000 --save out/found.rhai --output out/explore.json
      - run: for suite in cases cases/{extended,screen,input,probes,agents,explore}; do rhaiform prove "$suite" --jobs 12 --seed 1; done
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends xterm xvfb xfonts-base
      - run: rhaiform hunt screens --subject "node adapters/screens/real-xterm.mjs" --seconds 25 --seed 1
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: core
          path: out

  # These run on the built-in runtime. To gate a build of Nebula, give the action an `app`.
  cases:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: ./
        with:
          app: builtin
          args: cases
          results: cases-${{ matrix.os }}
      - run: rhaiform run matrices

  compare:
    needs: cases
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v8
        with:
          pattern: cases-*
          path: out
      - run: cargo run --locked -- compare out/*/report.json

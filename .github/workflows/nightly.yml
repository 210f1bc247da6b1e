name: Nightly
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  theme-stress:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo run --locked --release -- run matrices/theme-stress.rhai --output out/report.json --html out/report.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: theme-stress
          path: out

  hunt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo run --locked --release -- run matrices/hunt.rhai --output out/report.json --html out/report.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: hunt
          path: out

  hunt-screens:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo run --locked --release -- run cases/screen/hunt.rhai --output out/report.json --html out/report.html
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends xterm xvfb xfonts-base
      - run: target/release/rhaiform hunt screens --subject "node adapters/screens/real-xterm.mjs" --seconds 300 --out out/xterm
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: hunt-screens
          path: out

  explore:
    strategy:
      fail-fast: false
      matrix:
        quirks: ["", all]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo run --locked --release -- explore --seconds 1800 --save out/found.rhai --output out/report.json --html out/report.html
        env:
          RHAIFORM_QUIRKS: ${{ matrix.quirks }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: explore-${{ matrix.quirks || 'plain' }}
          path: out

name: Main tier
on:
  push:
    branches: [main]
permissions:
  contents: read
concurrency: main-tier

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: cargo run --locked --release -- run matrices --tier main --shard ${{ matrix.shard }}/4 --output out/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: out/*.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: cargo run --locked --release -- merge shards/*.json --update --output out/report.json --junit out/junit.xml --html out/report.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: main-tier
          path: out
      - name: Commit a changed FIDELITY.md
        if: ${{ !cancelled() }}
        run: |
          git diff --quiet -- FIDELITY.md && exit 0
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit -m 'Update FIDELITY.md [skip ci]' -- FIDELITY.md
          git pull --rebase
          git push

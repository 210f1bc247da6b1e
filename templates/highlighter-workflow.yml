name: Token fidelity
on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read

env:
  # Where `cargo install --git` finds rhaiform. Set this variable in the repository's settings.
  RHAIFORM_GIT: ${{ vars.RHAIFORM_GIT }}

jobs:
  fidelity:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: cargo install --locked --git "${RHAIFORM_GIT:?set the variable RHAIFORM_GIT}" rhaiform
      # Build your highlighter here, and name its adapter in highlighter.json. Until then the
      # subject is rhaiform's built-in tokenizer.
      - run: rhaiform verify
      - run: rhaiform generate --check
      - run: rhaiform run matrices --output out/report.json --junit out/junit.xml --html out/report.html ${{ env.TIERS }}
        env:
          TIERS: ${{ github.event_name == 'schedule' && '--tier main --tier nightly' || github.ref_name == github.event.repository.default_branch && '--tier main' || '' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fidelity
          path: out

name: Token fidelity
on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read

jobs:
  matrices:
    runs-on: ubuntu-latest
    env:
      TIERS: >-
        ${{ github.event_name == 'schedule' && '--tier main --tier nightly'
        || github.ref_name == github.event.repository.default_branch && '--tier main' || '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true

      # Build your highlighter here, and name its adapter as the subject in highlighter.json.
      # Until you do, the job fails for want of a subject.

      # rhaiform is not published yet, so a repository variable says where its source is.
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.RHAIFORM_REPOSITORY || 'set the variable RHAIFORM_REPOSITORY' }}
          path: .rhaiform
      - uses: ./.rhaiform
        with:
          args: matrices ${{ env.TIERS }}
      - run: rhaiform generate --check

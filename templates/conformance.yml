name: Conformance
on: [push, pull_request]
permissions:
  contents: read

jobs:
  cases:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, app: "dist/*.AppImage" }
          - { os: macos-latest, app: "dist/*.dmg" }
          - { os: windows-latest, app: "dist/*.zip" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7

      # Build or download the app into dist/ here. Until you do, the job fails for want of it.

      # rhaiform is not published yet, so a repository variable says where its source is.
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.RHAIFORM_REPOSITORY || 'set the variable RHAIFORM_REPOSITORY' }}
          path: .rhaiform
      - uses: ./.rhaiform
        with:
          app: ${{ matrix.app }}

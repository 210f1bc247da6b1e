name: rhaiform
description: Runs rhaiform's suites against a build of Nebula or a highlighter, and uploads the reports
inputs:
  app:
    description: >-
      A path or glob of the build to check: an executable, AppImage, .app, folder, ZIP, .tar.gz or
      .dmg. `builtin` is the built-in runtime, which is not Nebula. The job fails unless an app or a
      subject is named.
  subject:
    description: The highlighter to check, as for `--subject`, unless highlighter.json names it. `builtin` is the built-in tokenizer.
  args:
    description: What follows `rhaiform run`, split at white space. Without it, every suite of the project runs, or else the ten compiled-in cases.
  wheel:
    description: A path or glob of a wheel to install. Without it, the runner's Rust builds the action's own source.
  results:
    description: The folder for report.json, junit.xml and report.html, and the name under which it is uploaded
    default: rhaiform-${{ runner.os }}-${{ runner.arch }}
runs:
  using: composite
  steps:
    - name: Install rhaiform
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action/install.sh"
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
    - name: Run rhaiform
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action/run.sh"
      env:
        INPUT_APP: ${{ inputs.app }}
        INPUT_SUBJECT: ${{ inputs.subject }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_RESULTS: ${{ inputs.results }}
    - uses: actions/upload-artifact@v7
      if: ${{ !cancelled() }}
      with:
        name: ${{ inputs.results }}
        path: ${{ inputs.results }}

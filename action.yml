name: skewbench
description: Fails the job when HEAD is slower than BASE, or shuffles more, and says why in the job summary.

inputs:
  command:
    description: gate, to run both sides here, or compare, for results or event logs that you already have.
    default: gate
  arguments:
    description: The command's arguments, on any number of lines. Quotes group words; nothing is expanded.
    required: true
  artifact:
    description: The name under which the report is kept. Each use in a workflow needs its own.
    default: skewbench

outputs:
  verdict:
    description: pass, fail, or error if skewbench could not judge.
    value: ${{ steps.judge.outputs.verdict }}
  folder:
    description: Holds report.html and verdict.md, and after a gate both sides' results and logs.
    value: ${{ steps.judge.outputs.folder }}

runs:
  using: composite
  steps:
    - id: judge
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/.github/judge"'
    - if: ${{ always() && steps.judge.outputs.folder != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.judge.outputs.folder }}
        if-no-files-found: ignore

name: Cyclegate
description: Try a build or a running app in a real browser, with no test written. Leaves a report and a job summary.
branding: { icon: shield, color: green }

inputs:
  target:
    description: A folder, an HTML file or a URL. Several go one on a line.
    required: true
  start:
    description: A shell command that starts the app. It is ended after the check.
  login:
    description: A .feature file that logs in. Give its secrets in the step's env.
  storage-state:
    description: A login in Playwright's format.
  baseline:
    description: The file of known findings, which do not fail.
  allow-host:
    description: Other hosts that the app may load from, with commas.
  arguments:
    description: Any other flags of "cyclegate qa", one on a line, as --max-actions=200.
  working-directory:
    description: Where paths start, and where cyclegate.config.json is looked for.
    default: .
  artifact:
    description: The name under which the report is uploaded. Empty uploads nothing.
    default: cyclegate-report

outputs:
  verdict:
    description: pass, fail or could-not-check.
    value: ${{ steps.check.outputs.verdict }}
  report:
    description: The folder with report.html, the screenshots and the tests.
    value: ${{ steps.check.outputs.report }}
  sarif:
    description: The SARIF file. Empty if a target could not be checked, since an upload would then close its alerts.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that none is ever read as code.
      env:
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_START: ${{ inputs.start }}
        INPUT_LOGIN: ${{ inputs.login }}
        INPUT_STORAGE_STATE: ${{ inputs.storage-state }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ALLOW_HOST: ${{ inputs.allow-host }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
    - name: Upload the report
      if: ${{ !cancelled() && inputs.artifact != '' && steps.check.outputs.report != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.check.outputs.report }}
        if-no-files-found: ignore

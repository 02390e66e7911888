#!/usr/bin/env bash
# The checking step of action.yml. Cyclegate installs and builds itself at its first start.
set -euo pipefail

report="$RUNNER_TEMP/cyclegate-$RANDOM$RANDOM"
args=("--report=$report" "--sarif=$report/cyclegate.sarif" "--junit=$report/junit.xml" "--summary=$GITHUB_STEP_SUMMARY")

add_flag() {
  if [[ -n $2 ]]; then args+=("$1=$2"); fi
}
add_lines() {
  local line
  while read -r line; do
    line=${line%$'\r'}
    if [[ -n $line ]]; then args+=("$line"); fi
  done <<<"$1"
}
add_flag --start "$INPUT_START"
add_flag --login "$INPUT_LOGIN"
add_flag --storage-state "$INPUT_STORAGE_STATE"
add_flag --baseline "$INPUT_BASELINE"
add_flag --allow-host "$INPUT_ALLOW_HOST"
add_lines "$INPUT_ARGUMENTS"
args+=(--)
add_lines "$INPUT_TARGET"

# Findings quote the page, and the runner must not take that text for its own commands.
token=$(node -p 'require("node:crypto").randomUUID()')
echo "::stop-commands::$token"
status=0
node "$GITHUB_ACTION_PATH/scripts/cyclegate.mjs" qa "${args[@]}" 2>&1 || status=$?
printf '\n::%s::\n' "$token"

case $status in
  0) verdict=pass ;;
  1) verdict=fail ;;
  *) verdict=could-not-check ;;
esac
{
  echo "verdict=$verdict"
  echo "report=$report"
  if [[ $verdict != could-not-check && -f $report/cyclegate.sarif ]]; then echo "sarif=$report/cyclegate.sarif"; fi
} >>"$GITHUB_OUTPUT"
if [[ ! -s $GITHUB_STEP_SUMMARY ]]; then
  echo "### ⚠️ Cyclegate could not check. The step's log has the cause." >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"

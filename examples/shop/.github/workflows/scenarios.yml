# Runs the features on each pull request, in two shards, and joins them into one report.
# It expects cyclegate among the project's devDependencies. GitHub's Ubuntu runners have Chrome.
name: Scenarios

on: pull_request

permissions:
  contents: read

concurrency:
  group: scenarios-${{ github.ref }}
  cancel-in-progress: true

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # --frozen uses the heals in a committed memory/heals.jsonl, and allows no others.
      - run: >-
          npx --no -- cyclegate scenarios run features --target app
          --frozen --trace retain-on-failure --shard ${{ matrix.shard }}/2 --report report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: report/shard-*.zip

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          path: shards
      # It fails if a scenario failed, or if a shard is missing.
      - run: npx --no -- cyclegate scenarios merge shards --reporter html,junit --report report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report/playwright-report
            report/junit.xml

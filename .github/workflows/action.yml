name: Action

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  use:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - name: A healthy page passes
        uses: ./
        with:
          target: tests/pages/notes
          artifact: healthy-${{ matrix.os }}
      - name: A broken page is checked
        id: broken
        continue-on-error: true
        uses: ./
        with:
          target: tests/pages/notes-lost
          artifact: broken-${{ matrix.os }}
      - name: It failed
        shell: bash
        env:
          VERDICT: ${{ steps.broken.outputs.verdict }}
        run: test "$VERDICT" = fail

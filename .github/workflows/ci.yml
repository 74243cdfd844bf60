name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pip:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # Debian, for its Chromium.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: bash .ci/run

  conda:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: pytest
        shell: bash -el {0}

  # An early warning: does the course still hold on libraries past its pins?
  newest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - run: pip install -e ".[test]"
      - run: sed -n 's/==.*//p' helpers/howgood/tested-versions.txt | xargs pip install --upgrade
      - run: howgood check
      - run: pytest tests

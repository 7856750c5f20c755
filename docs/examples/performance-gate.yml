name: Performance gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/checkout@v4
        with:
          path: head
      # Set this repository variable to the OWNER/NAME of your copy of skewbench.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SKEWBENCH_REPOSITORY }}
          path: skewbench
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build both sides
        run: |
          mvn --batch-mode --file base/pom.xml -DskipTests package
          mvn --batch-mode --file head/pom.xml -DskipTests package
      - name: Gate
        run: |
          skewbench/run.sh gate \
            --base base/target/benchmarks.jar --head head/target/benchmarks.jar \
            -wi 3 -w 1s -i 5 -r 1s --budget 40m \
            --out gate --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: gate
          path: gate

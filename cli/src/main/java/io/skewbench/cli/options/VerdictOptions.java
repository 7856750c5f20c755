package io.skewbench.cli.options;

import io.skewbench.core.Refusal;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.views.comparison.ComparisonDocument;
import io.skewbench.views.comparison.ComparisonJson;
import io.skewbench.views.comparison.ComparisonJunit;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what fails, and how the verdict is shown. */
public final class VerdictOptions {
  private static final Pattern METRIC =
      Pattern.compile("(.*?)(?::(higher|lower))?", Pattern.DOTALL);

  private enum Format {
    text,
    markdown,
    json,
    junit
  }

  @Option(
      names = "--threshold",
      converter = Quantities.Percent.class,
      paramLabel = "PERCENT",
      description = "The smallest slowdown worth failing on. Default: 3.")
  private double threshold = Policy.DEFAULT.threshold();

  @Option(
      names = "--detect",
      converter = Quantities.Percent.class,
      paramLabel = "PERCENT",
      description =
          "The slowdown that 'unchanged' must rule out. Default: 10, or --threshold if that is larger.")
  private @Nullable Double detect;

  @Option(names = "--strict", description = "Fail on inconclusive benchmarks too.")
  private boolean strict;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      description = "Also gate this secondary metric; NAME:higher if more is better.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = {"-e", "--exclude"},
      paramLabel = "REGEX",
      description = "Leave out benchmarks, such as removed ones; sought in 'a.B.c size=1 (avgt)'.")
  private List<Pattern> excluded = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), markdown, json or junit.")
  private Format format = Format.text;

  public Policy policy() {
    double ruledOut = detect == null ? Math.max(threshold, Policy.DEFAULT.detect()) : detect;
    if (ruledOut < threshold || ruledOut == 0) {
      throw new Refusal(
          "--detect must be above 0 and at least --threshold; raise it, or lower --threshold");
    }
    return new Policy(
        threshold,
        ruledOut,
        strict,
        metrics.stream().map(VerdictOptions::metric).toList(),
        excluded);
  }

  /** Prints the comparison and gives the exit code. */
  public int announce(Comparison comparison, PrintWriter out) {
    out.print(
        switch (format) {
          case text -> ComparisonDocument.of(comparison, List.of()).text();
          case markdown -> ComparisonDocument.of(comparison, List.of()).markdown();
          case json -> ComparisonJson.of(comparison);
          case junit -> ComparisonJunit.of(comparison);
        });
    return comparison.passed() ? 0 : 1;
  }

  private static Policy.GatedMetric metric(String text) {
    Matcher parts = METRIC.matcher(text);
    Boolean higherIsBetter =
        (parts.matches() && parts.group(2) != null) ? parts.group(2).equals("higher") : null;
    return new Policy.GatedMetric(JmhResult.plainName(parts.group(1)), higherIsBetter);
  }
}

package io.skewbench.views.sweep;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.metrics.Unit;
import io.skewbench.verdict.sweep.Recommendation;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one scenario of a sweep found, in words.
 *
 * @param sentence on the deciding metric
 * @param detail the intervals, wall time, and how to adopt the best variant
 */
record Answer(Tone tone, String topic, String sentence, List<Block> detail) {

  /** One for each scenario that has a verdict. */
  static List<Answer> of(SuiteVerdict verdict) {
    return verdict.scenarios().stream()
        .flatMap(
            scenario ->
                Recommendation.of(verdict.suite(), scenario)
                    .map(advice -> of(verdict, scenario, advice))
                    .stream())
        .toList();
  }

  Block finding() {
    return new Block.Callout(tone, topic, sentence, detail);
  }

  private static Answer of(
      SuiteVerdict verdict, SuiteVerdict.Scenario scenario, Recommendation advice) {
    String topic = topic(verdict, scenario);
    MetricSpec deciding = verdict.suite().deciding();
    String metric = Words.capital(deciding.label());
    return switch (advice.ground()) {
      case GAIN ->
          new Answer(
              Tone.GOOD,
              topic,
              gain(deciding, advice.baseline(), advice.row()),
              adoption(verdict, advice.baseline(), advice.row()));
      case NO_GAIN ->
          new Answer(
              Tone.NEUTRAL,
              topic,
              metric + ": nothing beats " + advice.baseline().label() + ".",
              List.of());
      case TOO_NOISY ->
          new Answer(
              Tone.UNSURE,
              topic,
              metric
                  + ": nothing surely beats "
                  + advice.baseline().label()
                  + "; more forks could change that.",
              List.of());
    };
  }

  /** The suite and what the scenario holds fixed. */
  static String topic(SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    return verdict.suite().name() + (scenario.label().isEmpty() ? "" : " with " + scenario.label());
  }

  private static String gain(MetricSpec metric, SuiteVerdict.Row baseline, SuiteVerdict.Row best) {
    return String.format(
        "With %s, %s goes from %s to %s.",
        best.label(),
        metric.label(),
        metric.unit().format(baseline.run().median(metric).orElseThrow()),
        metric.unit().format(best.run().median(metric).orElseThrow()));
  }

  private static String heapCost(SuiteVerdict.Row baseline, SuiteVerdict.Row best) {
    return best.run().median(Metric.BUFFER_HEAP).stream()
        .mapToObj(
            bytes ->
                " Each running task's buffers then take %s of heap instead of %s."
                    .formatted(
                        Unit.BYTES.format(bytes),
                        Unit.BYTES.format(baseline.run().median(Metric.BUFFER_HEAP).orElseThrow())))
        .collect(joining());
  }

  private static List<Block> adoption(
      SuiteVerdict verdict, SuiteVerdict.Row baseline, SuiteVerdict.Row best) {
    Map<String, String> changed = new TreeMap<>(best.run().conf());
    changed.entrySet().removeAll(baseline.run().conf().entrySet());
    String effects =
        verdict.judged().stream()
            .flatMap(
                metric ->
                    best
                        .effect(metric)
                        .map(
                            effect ->
                                metric.label() + " " + effect.figures() + ", " + effect.words())
                        .stream())
            .collect(joining("; ", "Against " + baseline.label() + " on this machine: ", "."));
    List<String> dropped =
        baseline.run().conf().keySet().stream()
            .filter(key -> !best.run().conf().containsKey(key))
            .sorted()
            .toList();
    String advice =
        !dropped.isEmpty()
            ? " Leave " + String.join(" and ", dropped) + " at the default."
            : changed.isEmpty()
                ? " It is a change to the job, with no setting to paste."
                : " These values suit the generated data; try them on your own job first.";
    return Stream.concat(
            Stream.of(new Block.Paragraph(effects + heapCost(baseline, best) + advice)),
            Paste.settings(changed).stream())
        .toList();
  }
}

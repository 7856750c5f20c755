package io.skewbench.analysis.report;

import io.skewbench.analysis.report.page.Block;
import io.skewbench.analysis.report.page.Tone;
import io.skewbench.analysis.sweep.Outcome;
import io.skewbench.analysis.sweep.SuiteVerdict;
import io.skewbench.model.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What one scenario of a sweep found, in words.
 *
 * @param sentence on the deciding metric
 * @param detail what the same variant did to wall time, and how to adopt it
 */
record Answer(Tone tone, String topic, String sentence, List<Block> detail) {

  /** One for each scenario that has a verdict. */
  static List<Answer> of(SuiteVerdict verdict) {
    return verdict.scenarios().stream()
        .filter(scenario -> scenario.rows().stream().anyMatch(row -> !row.effects().isEmpty()))
        .map(scenario -> of(verdict, scenario))
        .toList();
  }

  Block finding() {
    return new Block.Finding(tone, topic, sentence, detail);
  }

  private static Answer of(SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    Metric deciding = verdict.suite().deciding();
    String topic = (verdict.suite().name() + " " + scenario.label()).strip();
    String sentence = Words.capital(scenario.answer(deciding)) + ".";
    List<Block> detail = new ArrayList<>();
    Optional<SuiteVerdict.Row> best = scenario.best(deciding);
    if (best.isEmpty()) {
      if (deciding != Metric.WALL_TIME) {
        detail.add(new Block.Paragraph(Words.capital(scenario.answer(Metric.WALL_TIME)) + "."));
      }
      boolean settled =
          scenario.rows().stream()
              .skip(1)
              .allMatch(
                  row ->
                      row.effect(deciding)
                          .filter(effect -> effect.outcome() != Outcome.INCONCLUSIVE)
                          .isPresent());
      return new Answer(settled ? Tone.NEUTRAL : Tone.UNSURE, topic, sentence, detail);
    }
    SuiteVerdict.Row row = best.get();
    if (deciding != Metric.WALL_TIME) {
      row.effect(Metric.WALL_TIME)
          .ifPresent(
              wall ->
                  detail.add(
                      new Block.Paragraph(
                          "Its wall time on this machine: "
                              + wall.figures()
                              + ", "
                              + wall.words()
                              + ".")));
    }
    Map<String, String> changed = new TreeMap<>(row.run().conf());
    changed.entrySet().removeAll(scenario.rows().get(0).run().conf().entrySet());
    detail.addAll(
        changed.isEmpty()
            ? List.of(
                new Block.Paragraph(
                    "This is a change to the job, so there is no setting to paste."))
            : Paste.settings(changed));
    return new Answer(Tone.GOOD, topic, sentence, detail);
  }
}

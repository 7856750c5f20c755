package io.skewbench.speed;

import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.verdict.sweep.SuiteVerdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How often {@code quick} would give each verdict: every choice of three forks from one longer run
 * is judged as a sweep of its own. {@code speed/calibration} runs it.
 */
public final class Calibration {
  private Calibration() {}

  public static void main(String[] args) {
    Run run = new RunFiles(Path.of(args[0])).read();
    Map<String, Integer> verdicts = new TreeMap<>();
    int sweeps = 0;
    int winners = 0;
    for (int first = 0; first < run.forks(); first++) {
      for (int second = first + 1; second < run.forks(); second++) {
        for (int third = second + 1; third < run.forks(); third++) {
          SuiteVerdict verdict =
              SuiteVerdict.of(ofForks(run, List.of(first, second, third))).get(0);
          SuiteVerdict.Scenario scenario = verdict.scenarios().get(0);
          sweeps++;
          winners +=
              verdict.judged().stream().anyMatch(metric -> scenario.best(metric).isPresent())
                  ? 1
                  : 0;
          for (SuiteVerdict.Row row : scenario.rows()) {
            verdict
                .judged()
                .forEach(
                    metric ->
                        row.effect(metric)
                            .ifPresent(
                                effect ->
                                    verdicts.merge(
                                        row.label()
                                            + ", "
                                            + metric.label()
                                            + ": "
                                            + effect.outcome(),
                                        1,
                                        Integer::sum)));
          }
        }
      }
    }
    System.out.printf("%d of %d choices of three forks name a winner%n", winners, sweeps);
    verdicts.forEach((verdict, count) -> System.out.printf("%6d  %s%n", count, verdict));
  }

  private static Run ofForks(Run run, List<Integer> forks) {
    List<VariantRun> variants = new ArrayList<>();
    for (VariantRun variant : run.variants()) {
      SortedMap<String, List<List<Double>>> samples = new TreeMap<>();
      variant
          .measured()
          .forEach((metric, all) -> samples.put(metric, forks.stream().map(all::get).toList()));
      variants.add(
          new VariantRun(
              variant.variant(), Map.of(), samples, List.of(), List.of(), null, null, null, null));
    }
    return new Run(
        run.formatVersion(),
        run.command(),
        run.started(),
        0,
        false,
        null,
        run.seed(),
        run.profile(),
        run.isolated(),
        run.slots(),
        run.versions(),
        run.machine(),
        List.of(),
        Map.of(),
        Map.of(),
        run.suites(),
        variants,
        null);
  }
}

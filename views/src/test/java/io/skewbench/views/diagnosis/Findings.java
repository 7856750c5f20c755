package io.skewbench.views.diagnosis;

import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** JMH results and a diagnosis in which every name is the one given. */
public final class Findings {
  private Findings() {}

  public static Results results(String name, String unit, double score) {
    BenchmarkId id = new BenchmarkId("a.Sort.quick", JmhMode.AVERAGE_TIME, Map.of(name, name), 1);
    JmhMetric forks =
        JmhMetric.of(
            unit, new double[] {0.99 * score}, new double[] {score}, new double[] {1.01 * score});
    return Results.of(name, List.of(JmhResult.of(id, forks, Map.of())));
  }

  /** Stage 1 has the costliest finding, for which the threshold should be 32m. */
  public static Diagnosis diagnosis(String name) {
    String text =
        new OldLog(name)
            .stage(
                name,
                log ->
                    log.tasks(
                        20, "Success", 4500, OldLog.MIB, "'Disk Bytes Spilled':" + 25 * OldLog.MIB))
            .join(1, "Inner")
            .stage(
                name, log -> log.tasks(19, 1000, 2 * OldLog.MIB).tasks(1, 30_000, 90 * OldLog.MIB))
            .text();
    return Diagnoser.diagnose(EventLog.of(text), OptionalInt.empty());
  }
}

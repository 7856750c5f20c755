package io.skewbench.views.diagnosis;

import io.skewbench.core.stages.StageSummary;
import io.skewbench.diagnosis.aqe.Explanation;
import io.skewbench.diagnosis.aqe.Reason;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.StageDiagnosis;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import io.skewbench.views.sweep.Runs;
import java.util.List;
import java.util.Map;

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

  /** Stage 2 has the costliest finding. */
  public static Diagnosis diagnosis(String name) {
    Explanation aqe =
        new Explanation(
            List.of(new Explanation.Cause(Reason.values()[0], name, Map.of("spark.key", name))));
    return new Diagnosis(
        name,
        name,
        true,
        9000,
        List.of(),
        List.of(
            stage(1, name, new Finding(Finding.Kind.SPILL, 500, name, name, null, null)),
            stage(2, name, new Finding(Finding.Kind.DATA_SKEW, 3900, name, "", aqe, null))),
        name);
  }

  private static StageDiagnosis stage(int id, String name, Finding finding) {
    return new StageDiagnosis(
        id,
        0,
        name,
        "complete",
        4500,
        64,
        0,
        0,
        0,
        0,
        1 << 20,
        0,
        List.of(finding),
        StageSummary.of(Runs.stage(64, 4, 4000)));
  }
}

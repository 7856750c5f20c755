package io.skewbench.harness.suite;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.metrics.OwnMetric;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import io.skewbench.harness.fork.CheckFailed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a suite proves and measures about one run of a variant, outside the timed region. */
public final class Evidence {
  private final Variant variant;
  private final List<OwnMetric> declared;
  private final JvmWork spent;
  private final Map<MetricSpec, Double> values = new LinkedHashMap<>();
  private final List<String> checks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private Map<String, String> conf = Map.of();
  private @Nullable Trace trace;
  private @Nullable Spread spread;

  Evidence(Variant variant, List<OwnMetric> declared, JvmWork spent) {
    this.spent = spent;
    this.declared = declared;
    this.variant = variant;
  }

  /** Records the claim as proved, or fails the run with what was found instead. */
  public void require(boolean holds, String claim, Object found) {
    if (!holds) {
      throw new CheckFailed(variant + " failed the check '" + claim + "': found " + found);
    }
    checks.add(claim);
  }

  public void requireEqual(Object expected, Object found, String claim) {
    require(expected.equals(found), claim, found + " instead of " + expected);
  }

  public void measure(MetricSpec metric, double value) {
    if (metric instanceof OwnMetric && !declared.contains(metric)) {
      throw new Refusal(
          variant.suite()
              + " measures "
              + metric.id()
              + " without declaring it; make it a static OwnMetric field of the suite's class");
    }
    values.put(metric, value);
  }

  /** Something that explains the result, such as why a setting cannot matter here. */
  public void note(String note) {
    notes.add(note);
  }

  /** The job's tasks, from which the task metrics and the projection follow. */
  public void trace(Trace tasks) {
    trace = tasks;
  }

  /** The settings that a user would paste to get this variant. Give them with the answer. */
  public void conf(Map<String, String> settings) {
    conf = settings;
  }

  public void spread(Spread load) {
    spread = load;
  }

  /** The processor time of this whole JVM during the timed run. */
  public long cpuMillis() {
    return spent.cpuMillis();
  }

  long compileMillis() {
    return spent.compileMillis();
  }

  double taskMillis() {
    return trace == null ? Double.NaN : (double) trace.total(Task::durationMillis);
  }

  ForkRecord.Checked checked() {
    return new ForkRecord.Checked(variant, conf, checks, notes);
  }

  Map<MetricSpec, Double> values(double wallMillis, int slots) {
    Map<MetricSpec, Double> all = new LinkedHashMap<>();
    all.put(Metric.WALL_TIME, wallMillis);
    if (trace != null) {
      all.putAll(trace.metrics(wallMillis, slots));
      all.put(
          Metric.JOB_TASK_TIME_MAX,
          trace.stages().stream()
              .flatMap(stage -> stage.tasks().stream())
              .mapToDouble(Task::durationMillis)
              .max()
              .orElse(0));
    }
    all.putAll(values);
    return all;
  }

  ForkRecord.Sample sample(Map<MetricSpec, Double> all) {
    Map<String, Double> byId = new HashMap<>();
    all.forEach((metric, value) -> byId.put(metric.id(), value));
    return new ForkRecord.Sample(variant, byId, checks, notes, trace, spread);
  }
}

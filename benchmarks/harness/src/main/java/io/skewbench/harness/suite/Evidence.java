package io.skewbench.harness.suite;

import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a suite proves and measures about one run of a variant, outside the timed region. */
public final class Evidence {
  private final Variant variant;
  private final Map<Metric, Double> values = new EnumMap<>(Metric.class);
  private final List<String> checks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private Map<String, String> conf = Map.of();
  private @Nullable Trace trace;
  private @Nullable Spread spread;

  Evidence(Variant variant) {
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

  public void measure(Metric metric, double value) {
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

  ForkRecord.Checked checked() {
    return new ForkRecord.Checked(variant, conf, checks, notes);
  }

  ForkRecord.Sample sample(double wallMillis, int slots) {
    Map<Metric, Double> all = new EnumMap<>(Metric.class);
    all.put(Metric.WALL_TIME, wallMillis);
    if (trace != null) {
      all.putAll(trace.metrics(wallMillis, slots));
    }
    all.putAll(values);
    return new ForkRecord.Sample(variant, all, checks, notes, trace, spread);
  }
}

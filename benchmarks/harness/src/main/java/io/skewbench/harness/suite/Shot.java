package io.skewbench.harness.suite;

import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.harness.fork.ThisFork;
import java.util.Map;

/** One run of a variant: JMH's timing, joined to the suite's evidence. */
record Shot(double wallMillis, Evidence evidence) {
  /** How many tasks ran at once, on average; NaN if it recorded none. */
  double busySlots() {
    return evidence.taskMillis() / wallMillis;
  }

  Map<MetricSpec, Double> values() {
    return evidence.values(wallMillis, ThisFork.settings().slots());
  }

  void send() {
    ThisFork.send(evidence.sample(values()));
  }
}

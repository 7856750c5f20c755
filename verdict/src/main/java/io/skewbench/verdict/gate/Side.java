package io.skewbench.verdict.gate;

import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import java.util.List;
import java.util.Map;

/** One of the two builds. */
public interface Side {

  /** What came of one fork. */
  sealed interface Fork {}

  /** The fork's results. A benchmark that was asked for and is not among them has failed. */
  record Measured(Map<BenchmarkId, JmhResult> results) implements Fork {}

  /** A benchmark threw or hung, or the JVM died. */
  record Failed(String reason) implements Fork {}

  String name();

  List<BenchmarkId> benchmarks();

  /** Whether one fork measures many benchmarks, so that they are best asked for together. */
  boolean sharesForks();

  /** Measures each of these benchmarks in one more fork. */
  Fork fork(List<BenchmarkId> benchmarks);

  /** As for {@link Results#setup}. */
  Map<String, String> setup();
}

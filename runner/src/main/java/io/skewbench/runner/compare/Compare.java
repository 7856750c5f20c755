package io.skewbench.runner.compare;

import io.skewbench.core.Refusal;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.stages.Where;
import io.skewbench.diagnosis.matching.JobLogs;
import io.skewbench.diagnosis.matching.JobMatcher;
import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.Results;
import io.skewbench.verdict.jobs.JobComparer;
import io.skewbench.views.diagnosis.Places;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Judges two finished results. Bad input is a {@link Refusal}. */
public final class Compare {
  private Compare() {}

  /**
   * Each side is a JMH result file or a run directory; or each is an event log, or a folder of logs
   * of one job.
   */
  public static Comparison of(Path base, Path head, Policy policy) {
    List<Path> baseLogs = logsAt(base);
    List<Path> headLogs = logsAt(head);
    if (baseLogs.isEmpty() && headLogs.isEmpty()) {
      return Comparer.compare(Results.read(base), Results.read(head), policy);
    } else if (baseLogs.isEmpty() || headLogs.isEmpty()) {
      Path other = baseLogs.isEmpty() ? base : head;
      throw new Refusal(
          other
              + (Files.exists(other)
                  ? " holds no event log, and the other side does; give two of a kind"
                  : " does not exist; give an event log or a folder of them"));
    } else if (!policy.metrics().isEmpty()) {
      throw new Refusal(
          "--metric applies to JMH results; all of an event log's counts are judged, so leave it out");
    }
    return JobComparer.compare(
        JobMatcher.match(base.toString(), baseLogs, head.toString(), headLogs, Compare::name),
        policy);
  }

  /** Judges all but time, from the event logs of each side's runs. */
  public static Comparison counts(List<Path> baseLogs, List<Path> headLogs, Policy policy) {
    return JobComparer.counts(
        JobMatcher.match("BASE", baseLogs, "HEAD", headLogs, Compare::name), policy);
  }

  /** A run directory may hold event logs too, but stands for its results. */
  private static List<Path> logsAt(Path path) {
    RunFiles files = new RunFiles(path);
    return Files.exists(files.jmhResult()) || Files.exists(files.run())
        ? List.of()
        : JobLogs.at(path);
  }

  /** As diagnose names it. A description of one word would be taken for a Java method's name. */
  private static String name(Where where) {
    String name = Places.statement(where);
    return name.contains(" ") ? name : "The step " + name;
  }
}

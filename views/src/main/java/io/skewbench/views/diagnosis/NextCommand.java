package io.skewbench.views.diagnosis;

import io.skewbench.core.Shell;
import io.skewbench.core.stages.Operator;
import io.skewbench.core.stages.Site;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.Problem;
import io.skewbench.diagnosis.problems.Remedy;
import java.util.Objects;

/** The command that takes a finding further. Words in capitals are for the user to fill in. */
final class NextCommand {
  private static final String TUNE = "tune --sql FILE";

  private NextCommand() {}

  static String after(Finding finding) {
    Problem problem = finding.problem();
    Site site = finding.where().site();
    return "skewbench "
        + switch (problem.kind()) {
          case FAILURE ->
              problem instanceof Problem.Failure failure && failure.hadLargePartition()
                  ? hotKeys(site)
                  : "diagnose LOG_OF_THE_NEXT_RUN";
          // No table has the NULLs that a join made, and tune counts keys at the operator itself.
          case DATA_SKEW ->
              problem instanceof Problem.SkewedKeys skew
                      && skew.nullKey() == Problem.NullKey.FROM_OUTER_JOIN
                  ? TUNE
                  : hotKeys(site);
          case JOIN_BLOWUP -> site.operator() == Operator.JOIN ? hotKeys(site) : tried(finding);
          case FEW_TASKS -> tried(finding);
          case INPUT_SKEW ->
              problem instanceof Problem.UnevenInput input && input.byMapper()
                  ? tried(finding)
                  : TUNE + " --try spark.sql.files.maxPartitionBytes=32m,64m";
          case SPILL -> TUNE + " --try spark.sql.shuffle.partitions=800,2000";
          case SHUFFLE_WRITE -> "sweep shuffle-buffer";
          case STRAGGLER -> "diagnose LOG_OF_ANOTHER_RUN";
        };
  }

  /** Tune tries settings and rewrites by itself; any other change is the user's to make. */
  private static String tried(Finding finding) {
    if (finding.where().execution() == null) {
      return "diagnose LOG_OF_THE_NEXT_RUN";
    }
    return finding.remedies().stream().allMatch(Remedy.ByHand.class::isInstance)
        ? TUNE + " --alt CHANGED_FILE"
        : TUNE;
  }

  private static String hotKeys(Site site) {
    if (site.columns().stream().anyMatch(column -> column.matches("_(w\\d+|groupingexpression)"))) {
      // Spark's own name for an expression, which no table has.
      return TUNE;
    }
    return "hotkeys %s --key %s"
        .formatted(
            Shell.word(Objects.requireNonNullElse(site.path(), "PATH")),
            site.columns().isEmpty() ? "COLUMN" : Shell.word(String.join(",", site.columns())));
  }
}

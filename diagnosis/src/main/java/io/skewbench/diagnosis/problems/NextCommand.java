package io.skewbench.diagnosis.problems;

import io.skewbench.core.Shell;
import io.skewbench.diagnosis.aqe.ShuffleKey;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The command that takes a diagnosis further. Words in capitals are for the user to fill in. */
final class NextCommand {

  private NextCommand() {}

  /** Hot keys come first, since they also cause spills and slow writes. */
  static Optional<String> after(List<Finding> ranked) {
    return ranked.stream()
        .filter(finding -> finding.kind() == Finding.Kind.DATA_SKEW)
        .findFirst()
        .or(() -> ranked.stream().findFirst())
        .map(finding -> "skewbench " + arguments(finding));
  }

  private static String arguments(Finding finding) {
    return switch (finding.kind()) {
      case DATA_SKEW -> hotKeys(finding.key());
      case SHUFFLE_WRITE -> "sweep shuffle-buffer";
      case SPILL -> tune("spark.sql.shuffle.partitions=800,2000");
      case INPUT_SKEW -> tune("spark.sql.files.maxPartitionBytes=32m,64m");
      case STRAGGLER -> "diagnose LOG_OF_ANOTHER_RUN";
    };
  }

  private static String hotKeys(@Nullable ShuffleKey key) {
    return key == null
        ? "hotkeys PATH --key COLUMN"
        : "hotkeys %s --key %s"
            .formatted(
                Shell.word(Objects.requireNonNullElse(key.path(), "PATH")),
                Shell.word(String.join(",", key.columns())));
  }

  private static String tune(String trial) {
    return "tune --table NAME=PATH --sql FILE --try " + trial;
  }
}

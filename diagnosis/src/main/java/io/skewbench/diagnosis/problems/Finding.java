package io.skewbench.diagnosis.problems;

import com.fasterxml.jackson.annotation.JsonValue;
import io.skewbench.diagnosis.aqe.Explanation;
import io.skewbench.diagnosis.aqe.ShuffleKey;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that cost a stage time.
 *
 * @param costMillis a projection: how much sooner the stage would end on the same slots without it
 * @param message what was seen, and for a join why AQE did not split it and what to set
 * @param advice what else to do about it; may be empty
 * @param aqe the reasons and settings of the message, as values; null unless a join is skewed
 * @param key what the skewed shuffle was partitioned by, if the log says
 */
public record Finding(
    Kind kind,
    long costMillis,
    String message,
    String advice,
    @Nullable Explanation aqe,
    @Nullable ShuffleKey key) {

  /** The kinds of finding. */
  public enum Kind {
    DATA_SKEW,
    INPUT_SKEW,
    STRAGGLER,
    SPILL,
    SHUFFLE_WRITE;

    /** The name in JSON, such as {@code data-skew}. */
    @JsonValue
    public String label() {
      return words().replace(' ', '-');
    }

    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}

package io.skewbench.views.diagnosis;

import static io.skewbench.core.metrics.Unit.BYTES;
import static io.skewbench.core.metrics.Unit.COUNT;
import static java.util.stream.Collectors.joining;

import io.skewbench.diagnosis.aqe.Explanation;
import java.math.BigDecimal;
import java.util.Locale;

/** Why AQE did not split a join, in sentences. */
public final class AqeWords {
  private static final String SPREAD =
      " Spread the hot key over more mappers: read more or smaller files, or repartition without a key before the join.";

  private AqeWords() {}

  /** Every obstacle, without the settings that remove them. */
  public static String of(Explanation explanation) {
    return explanation.causes().stream().map(AqeWords::of).collect(joining(" "));
  }

  static String of(Explanation.Cause cause) {
    String side = cause.left() ? "left" : "right";
    String found = BYTES.format(cause.found());
    String limit = BYTES.format(cause.limit());
    String type = cause.operator().toLowerCase(Locale.ROOT).replace('_', ' ');
    return switch (cause.obstacle()) {
      case BEFORE_SPARK_3 -> "Spark before 3.0 cannot split a skewed join.";
      case NOT_ADAPTIVE ->
          "AQE is on but did not plan this join, as happens in streaming queries and cached plans. Run the join as a batch query of its own.";
      case CACHED -> "This Spark keeps AQE out of a plan that is cached.";
      case AQE_OFF -> "AQE is off.";
      case SKEW_JOIN_OFF -> "AQE's skew join handling is off.";
      case HASH_JOIN_BEFORE_3_2 ->
          "Spark before 3.2 splits only sort-merge joins. Give this one a MERGE hint.";
      case MORE_SHUFFLES_BEFORE_3_3 ->
          "Spark before 3.3 splits a join only in a stage that reads two shuffles, and this one reads "
              + COUNT.format(cause.found())
              + ".";
      case UNDER_THRESHOLD ->
          "AQE splits a partition only above its threshold of %s, and this one has %s."
              .formatted(limit, found);
      case UNDER_FACTOR ->
          "AQE splits a partition only if it is well over %s times the median, and this one is %s times."
              .formatted(
                  BigDecimal.valueOf(cause.limit()).stripTrailingZeros().toPlainString(),
                  String.format(Locale.ROOT, "%.1f", cause.found()));
      case NEAR_MEDIAN ->
          "The largest partition, %s, is close to the median of %s: there is nothing to split."
              .formatted(found, limit);
      case UNDER_ADVISORY_SIZE ->
          "It cuts pieces to the advisory size of %s, and %s does not fill two."
              .formatted(limit, found);
      case UNSPLITTABLE_SIDE ->
          "The skew is on the %s side of this %s join, which AQE cannot split."
              .formatted(side, type);
      case SIDE_UNKNOWN ->
          "AQE cannot split the %s side of this %s join, and the log cannot tell which side is skewed."
              .formatted(side, type);
      case OPERATOR_BETWEEN ->
          "On the join's %s side, %s stands between the shuffle and the join, so AQE splits neither side."
              .formatted(
                  side, cause.operator().contains("Agg") ? "an aggregate" : cause.operator());
      case REPARTITION ->
          "The join's %s side comes from an explicit repartition, whose partitions AQE must keep. Remove it; the join shuffles by itself."
              .formatted(side);
      case NO_SHUFFLE ->
          "The join's %s side is not shuffled, as with a bucketed or cached table, and AQE splits only between two shuffles."
              .formatted(side);
      case EXTRA_SHUFFLE -> extraShuffle(cause);
      case AGGREGATE_IN_ONE_STEP ->
          "Spark also merged the two steps of that aggregate, so the hot key would meet in one task again.";
      case REPARTITION_BEFORE_BROADCAST ->
          "It is a broadcast join, and the skew comes from the repartition before it, which AQE must keep and the join does not need. Remove it.";
      case LATE_BROADCAST_BEFORE_4_3 ->
          "AQE made this a broadcast join after the shuffle, and Spark before 4.3 splits no such join.";
      case LATE_BROADCAST_WITH_LOCAL_READER ->
          "AQE made this a broadcast join after the shuffle, and splits such a join only with its local shuffle reader off.";
      case MANY_PARTITIONS ->
          "With %s partitions, over %s, mappers report an average for their blocks, which hides the skew from AQE."
              .formatted(COUNT.format(cause.found()), COUNT.format(cause.limit()));
      case ONE_MAPPER ->
          "Going by what each mapper wrote, one of them supplied the "
              + found
              + " partition, and AQE never divides one mapper's block."
              + SPREAD;
      case ONE_MAPPER_AFTER_SPLIT ->
          "AQE split this join, but a piece of "
              + found
              + " is left: it never divides one mapper's block."
              + SPREAD;
      case PERHAPS_ONE_MAPPER ->
          "The plan and the sizes allow a split, which leaves one likely reason: the "
              + found
              + " are one mapper's block, which AQE never divides. The log holds no block sizes to confirm it."
              + SPREAD;
      case SETTINGS_UNREADABLE ->
          "The log cannot tell whether the partition was large enough: AQE's settings in it are redacted or unreadable.";
      case NONE_FOUND ->
          "The log cannot tell why AQE did not split it: the plan, the settings and the partition's "
              + found
              + " all allow that. A repartition after the join, which Spark drops from the plan, or one mapper's block can prevent it.";
    };
  }

  private static String extraShuffle(Explanation.Cause cause) {
    return cause.operator()
        + " above the join relies on its partitioning, so a split would add a shuffle."
        + (cause.operator().contains("Window")
            ? " The window would still get the hot key in one task."
            : "")
        + (cause.settings().isEmpty() ? " Spark 3.3 and later can be told to accept that." : "");
  }
}

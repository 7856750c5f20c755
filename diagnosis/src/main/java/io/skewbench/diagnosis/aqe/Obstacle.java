package io.skewbench.diagnosis.aqe;

/**
 * One thing that keeps AQE from splitting a join's partition. Each is a case of a {@link Reason}.
 */
public enum Obstacle {
  BEFORE_SPARK_3(Reason.AQE_OFF),
  /** AQE is on, but leaves streaming queries and cached plans alone. */
  NOT_ADAPTIVE(Reason.AQE_OFF),
  CACHED(Reason.AQE_OFF),
  AQE_OFF(Reason.AQE_OFF),
  SKEW_JOIN_OFF(Reason.AQE_OFF),
  HASH_JOIN_BEFORE_3_2(Reason.AQE_OFF),
  MORE_SHUFFLES_BEFORE_3_3(Reason.AQE_OFF),
  UNDER_THRESHOLD(Reason.UNDER_THRESHOLD),
  UNDER_FACTOR(Reason.UNDER_FACTOR),
  NEAR_MEDIAN(Reason.UNDER_FACTOR),
  UNDER_ADVISORY_SIZE(Reason.UNDER_ADVISORY_SIZE),
  UNSPLITTABLE_SIDE(Reason.UNSPLITTABLE_SIDE),
  OPERATOR_BETWEEN(Reason.OPERATOR_BETWEEN),
  REPARTITION(Reason.REPARTITION),
  NO_SHUFFLE(Reason.NO_SHUFFLE),
  EXTRA_SHUFFLE(Reason.EXTRA_SHUFFLE),
  /** After the extra shuffle, an aggregate with no partial step would get the hot key whole. */
  AGGREGATE_IN_ONE_STEP(Reason.EXTRA_SHUFFLE),
  REPARTITION_BEFORE_BROADCAST(Reason.BROADCAST_JOIN),
  LATE_BROADCAST_BEFORE_4_3(Reason.BROADCAST_JOIN),
  LATE_BROADCAST_WITH_LOCAL_READER(Reason.BROADCAST_JOIN),
  MANY_PARTITIONS(Reason.MANY_PARTITIONS),
  ONE_MAPPER(Reason.ONE_MAPPER),
  ONE_MAPPER_AFTER_SPLIT(Reason.ONE_MAPPER),
  /** Nothing else stands in the way, and one mapper wrote enough. */
  PERHAPS_ONE_MAPPER(Reason.ONE_MAPPER),
  SIDE_UNKNOWN(Reason.UNKNOWN),
  SETTINGS_UNREADABLE(Reason.UNKNOWN),
  NONE_FOUND(Reason.UNKNOWN);

  private final Reason reason;

  Obstacle(Reason reason) {
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}

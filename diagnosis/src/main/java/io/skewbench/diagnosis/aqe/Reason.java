package io.skewbench.diagnosis.aqe;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why AQE left a skewed partition whole. */
public enum Reason {
  AQE_OFF,
  UNDER_THRESHOLD,
  UNDER_FACTOR,
  UNDER_ADVISORY_SIZE,
  UNSPLITTABLE_SIDE,
  OPERATOR_BETWEEN,
  REPARTITION,
  NO_SHUFFLE,
  EXTRA_SHUFFLE,
  BROADCAST_JOIN,
  MANY_PARTITIONS,
  ONE_MAPPER,
  UNKNOWN;

  /** The name in JSON, such as {@code under-threshold}. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

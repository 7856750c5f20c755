package io.skewbench.core.tuning;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.skewbench.core.answers.Difference;

/** Why a candidate is out of the running. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Dropout.Wrong.class, name = "wrong"),
  @JsonSubTypes.Type(value = Dropout.Unprovable.class, name = "unprovable"),
  @JsonSubTypes.Type(value = Dropout.Failed.class, name = "failed"),
  @JsonSubTypes.Type(value = Dropout.Overridden.class, name = "overridden"),
  @JsonSubTypes.Type(value = Dropout.Idle.class, name = "idle"),
  @JsonSubTypes.Type(value = Dropout.CutShort.class, name = "cut-short"),
  @JsonSubTypes.Type(value = Dropout.Behind.class, name = "behind"),
  @JsonSubTypes.Type(value = Dropout.OutOfTime.class, name = "out-of-time")
})
public sealed interface Dropout {
  record Wrong(Difference difference) implements Dropout {}

  /** It rewrites a job whose rows differ from run to run, so nothing shows that it is right. */
  record Unprovable() implements Dropout {}

  /** The reason is the engine's, and may quote the user's data. */
  record Failed(String reason) implements Dropout {}

  /** The job's own code set another value. */
  record Overridden(String key) implements Dropout {}

  /** It left the plan and its tasks as they were. */
  record Idle() implements Dropout {}

  record CutShort(double millis) implements Dropout {}

  /** It finished, clearly later than another. */
  record Behind() implements Dropout {}

  /** The budget ended before its turn. */
  record OutOfTime() implements Dropout {}
}

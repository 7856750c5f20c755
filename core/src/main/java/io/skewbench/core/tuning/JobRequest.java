package io.skewbench.core.tuning;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.skewbench.core.rewrites.SkewedOperator;
import java.util.List;

/** What the fork that runs a user's job is asked, one request after another. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = JobRequest.Open.class, name = "open"),
  @JsonSubTypes.Type(value = JobRequest.Vet.class, name = "vet"),
  @JsonSubTypes.Type(value = JobRequest.Time.class, name = "time"),
  @JsonSubTypes.Type(value = JobRequest.Rewrite.class, name = "rewrite"),
  @JsonSubTypes.Type(value = JobRequest.SaveAnswer.class, name = "save-answer"),
  @JsonSubTypes.Type(value = JobRequest.LoadAnswer.class, name = "load-answer"),
  @JsonSubTypes.Type(value = JobRequest.ReadOutputs.class, name = "read-outputs")
})
public sealed interface JobRequest {
  /** Comes first, and refuses a script that cannot be run safely. */
  record Open(SqlJob job) implements JobRequest {}

  /** Refuses unsafe scripts and misspelt settings, and runs nothing. */
  record Vet(List<Candidate> candidates) implements JobRequest {}

  /**
   * One run; the reply is an {@link Attempt}.
   *
   * @param judged whether its answer is looked at. The first that is becomes the reference
   * @param eventLog the file to write its events to
   */
  record Time(Candidate candidate, boolean judged, long limitMillis, String eventLog)
      implements JobRequest {}

  /** The reply is the rewrites; with no suspect, every operator is looked at. */
  record Rewrite(List<SkewedOperator> suspects) implements JobRequest {}

  record SaveAnswer(String folder) implements JobRequest {}

  record LoadAnswer(String folder) implements JobRequest {}

  /**
   * Takes what an application left at these paths for its answer; the reply is an untimed {@link
   * Attempt}.
   */
  record ReadOutputs(List<String> paths) implements JobRequest {}
}

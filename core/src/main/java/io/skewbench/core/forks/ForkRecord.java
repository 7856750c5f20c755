package io.skewbench.core.forks;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a fork reports. Everything in a run directory is made from these. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(ForkRecord.Version.class),
  @JsonSubTypes.Type(ForkRecord.Checked.class),
  @JsonSubTypes.Type(ForkRecord.Sample.class),
  @JsonSubTypes.Type(ForkRecord.Spent.class),
  @JsonSubTypes.Type(ForkRecord.Done.class),
  @JsonSubTypes.Type(ForkRecord.Failure.class)
})
public sealed interface ForkRecord {

  /** The version of an engine or library that ran. */
  record Version(String name, String version) implements ForkRecord {}

  /** A variant's answer was right. */
  record Checked(Variant variant, Map<String, String> conf, List<String> checks, List<String> notes)
      implements ForkRecord {}

  /**
   * One timed run, with the checks that held after it.
   *
   * @param values by metric id
   */
  record Sample(
      Variant variant,
      Map<String, Double> values,
      List<String> checks,
      List<String> notes,
      @Nullable Trace trace,
      @Nullable Spread spread)
      implements ForkRecord {}

  /** How long a suite took in this fork, with its checks and warm-up. */
  record Spent(String suite, double seconds) implements ForkRecord {}

  /** The request is answered, and the reply is in its file. */
  record Done() implements ForkRecord {}

  /**
   * Why the fork stopped.
   *
   * @param refusal whether the user's input is at fault
   */
  record Failure(String reason, boolean refusal) implements ForkRecord {}
}

package io.skewbench.diagnosis.problems;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event log says about a slow application. Secrets are already removed; names are still the
 * user's text, and a view must escape them.
 *
 * @param complete whether the log reaches the application's end
 * @param notes sentences on what the log lacks
 * @param stages every stage attempt that ran, by id
 * @param next the command to run next, quoted for a shell; null when no command would help
 */
public record Diagnosis(
    String application,
    String sparkVersion,
    boolean complete,
    long durationMillis,
    List<String> notes,
    List<StageDiagnosis> stages,
    @Nullable String next) {

  /** A finding with its stage. */
  public record Ranked(StageDiagnosis stage, Finding finding) {}

  /** All findings, the costliest first; none means that there is nothing to fix. */
  public List<Ranked> ranked() {
    return rank(stages);
  }

  @JsonProperty
  public boolean healthy() {
    return stages.stream().allMatch(stage -> stage.findings().isEmpty());
  }

  static List<Ranked> rank(List<StageDiagnosis> stages) {
    return stages.stream()
        .flatMap(stage -> stage.findings().stream().map(finding -> new Ranked(stage, finding)))
        .sorted(
            Comparator.comparingLong((Ranked ranked) -> ranked.finding().costMillis()).reversed())
        .toList();
  }
}

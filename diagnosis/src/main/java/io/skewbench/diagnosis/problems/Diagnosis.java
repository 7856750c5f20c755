package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.StageTotals;
import io.skewbench.diagnosis.eventlog.Application;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event log says about an application. Secrets are already removed; names are still the
 * user's text, and a view must escape them.
 *
 * @param slots the most that any stage had
 * @param stages every stage attempt that ran, by id
 * @param findings failures first, then the costliest
 * @param projected the whole application on other slots, if they were asked for
 */
public record Diagnosis(
    Application application,
    int slots,
    TimeSpent time,
    List<StageTotals> stages,
    List<Finding> findings,
    @Nullable OnSlots projected) {
  /** Whether a whole log shows nothing to fix. */
  public boolean healthy() {
    return findings.isEmpty() && application.gaps().isEmpty();
  }
}

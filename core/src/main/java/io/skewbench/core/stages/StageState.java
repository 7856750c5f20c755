package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * How far a stage got, and what it lost on the way.
 *
 * @param slots the most that the executors offered while it ran; 0 if that is unknown
 * @param slotsAtStart those on offer when it was submitted, which AQE planned for
 * @param losses the attempts at tasks that did not succeed
 * @param failure why it failed, in a line and without secrets; empty if it did not
 */
public record StageState(
    Status status,
    int plannedTasks,
    int slots,
    int slotsAtStart,
    int speculativeTasks,
    List<Loss> losses,
    String failure) {
  static final StageState UNKNOWN = new StageState(Status.COMPLETE, 0, 0, 0, 0, List.of(), "");

  /** A stage runs until the log shows its end. */
  public enum Status {
    COMPLETE,
    FAILED,
    RUNNING;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How an attempt at a task ended. */
  public enum Ending {
    SUCCESS,
    ERROR,
    EXECUTOR_LOST,
    FETCH_FAILED,
    /** It had succeeded, but its output was lost with its executor. */
    OUTPUT_LOST,
    /** Spark stopped it: a copy won, or its job was over. */
    KILLED
  }

  /**
   * An attempt that did not succeed.
   *
   * @param message the root cause, in a line and without secrets
   */
  public record Loss(Task task, Ending ending, String message) {}

  /** The losses other than killed tasks. */
  public List<Loss> failures() {
    return losses.stream().filter(loss -> loss.ending() != Ending.KILLED).toList();
  }
}

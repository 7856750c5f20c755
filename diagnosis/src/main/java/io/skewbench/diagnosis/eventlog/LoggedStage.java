package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.ObservedStage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A stage attempt's successful tasks.
 *
 * @param details one for each of the stage's tasks, in their order
 * @param clusterSlots the most that the executors offered while it ran; 0 if the log does not say
 */
public record LoggedStage(
    StageTotals totals, ObservedStage observed, List<TaskDetail> details, int clusterSlots) {

  public Stage stage() {
    return observed.stage();
  }

  /** Gathers a stage's tasks as they end. */
  static final class Builder {
    /** The stage's own event lists every metric; a few tasks stand in until it comes. */
    private static final int TASKS_FOR_METRICS = 16;

    private final List<Task> tasks = new ArrayList<>();
    private final List<TaskDetail> details = new ArrayList<>();
    private final Set<Long> metricIds = new HashSet<>();
    private final Map<Long, long[]> bytesRead = new HashMap<>();
    private int clusterSlots;

    void add(Event.StageInfo info) {
      info.accumulables().forEach(metric -> metricIds.add(metric.id()));
    }

    void add(Event.TaskEnd success, int slots) {
      int position = tasks.size();
      tasks.add(success.task());
      details.add(success.detail());
      clusterSlots = Math.max(clusterSlots, slots);
      if (position < TASKS_FOR_METRICS) {
        LongStream.of(success.metricIds()).forEach(metricIds::add);
      }
      for (Event.Read read : success.reads()) {
        long[] bytes = bytesRead.get(read.metricId());
        if (bytes == null || bytes.length <= position) {
          bytes = Arrays.copyOf(bytes == null ? new long[0] : bytes, 2 * position + 1);
          bytesRead.put(read.metricId(), bytes);
        }
        bytes[position] = read.bytes();
      }
    }

    LoggedStage build(StageTotals totals) {
      bytesRead.replaceAll((metric, bytes) -> Arrays.copyOf(bytes, tasks.size()));
      Stage stage =
          new Stage(
              totals.id(),
              totals.attempt(),
              totals.name(),
              List.of(),
              totals.submittedMillis(),
              totals.endMillis(),
              tasks);
      return new LoggedStage(
          totals, new ObservedStage(stage, metricIds, bytesRead), details, clusterSlots);
    }
  }
}

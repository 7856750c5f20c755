package io.skewbench.core.metrics;

import static io.skewbench.core.metrics.Unit.BYTES;
import static io.skewbench.core.metrics.Unit.COUNT;
import static io.skewbench.core.metrics.Unit.MILLIS;
import static io.skewbench.core.metrics.Unit.PER_SECOND;
import static io.skewbench.core.metrics.Unit.RATIO;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;

/**
 * The metrics that skewbench itself knows. {@link #WALL_TIME} is JMH's primary metric; the rest are
 * secondary.
 */
public enum Metric implements MetricSpec {
  WALL_TIME("wall.time", "wall time", MILLIS),
  PROJECTED_TIME("projected.time", "projected time", MILLIS),
  SHUFFLE_WRITE_TIME("shuffle.write.time", "write time", MILLIS),
  SHUFFLE_WRITE_BYTES("shuffle.write.bytes", "shuffled", BYTES),
  SPILL_BYTES("spill.bytes", "spilled", BYTES),
  SPILL_COUNT("spill.count", "spills", COUNT),
  BUFFER_HEAP("buffer.heap.bytes", "heap per task", BYTES),
  IO_WRITE_CALLS("io.write.calls", "write calls", COUNT),
  TASK_COUNT("task.count", "tasks", COUNT),
  TASK_TIME_P50("task.time.p50", "median task", MILLIS),
  TASK_TIME_P99("task.time.p99", "p99 task", MILLIS),
  TASK_TIME_MAX("task.time.max", "slowest task", MILLIS),
  JOB_TASK_TIME_MAX("job.task.time.max", "slowest task of the job", MILLIS),
  TASK_READ_P50("task.read.p50", "median read", BYTES),
  TASK_READ_MAX("task.read.max", "largest read", BYTES),
  AQE_SKEWED_PARTITIONS("aqe.skewed.partitions", "skewed partitions", COUNT),
  AQE_SPLITS("aqe.splits", "splits", COUNT),
  THROUGHPUT("throughput", "throughput", PER_SECOND),
  SUBTASK_SKEW("subtask.skew", "busiest/median", RATIO),
  SUBTASK_RECORDS_MAX("subtask.records.max", "busiest subtask", COUNT),
  FILE_GROUPS("file.groups", "file groups", COUNT),
  FILE_COUNT("file.count", "files", COUNT),
  FILE_BYTES("file.bytes", "on disk", BYTES),
  FILE_SIZE_P50("file.size.p50", "median file", BYTES),
  WRITER_TASKS("writer.tasks", "writers", COUNT),
  ASSIGNER_TASKS("assigner.tasks", "assigners", COUNT),
  BOOTSTRAPPER_TASKS("bootstrapper.tasks", "bootstrappers", COUNT),
  COMPACTOR_TASKS("compactor.tasks", "compactors", COUNT),
  READER_TASKS("reader.tasks", "readers", COUNT),
  UNHINTED_TASKS("unhinted.tasks", "tasks without the hint", COUNT);

  private final String id;
  private final String label;
  private final Unit unit;

  Metric(String id, String label, Unit unit) {
    this.id = id;
    this.label = label;
    this.unit = unit;
  }

  public static Optional<Metric> withId(String id) {
    return Arrays.stream(values()).filter(metric -> metric.id.equals(id)).findFirst();
  }

  @Override
  @JsonValue
  public String id() {
    return id;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public Unit unit() {
    return unit;
  }

  @Override
  public boolean higherIsBetter() {
    return this == THROUGHPUT || this == AQE_SPLITS || this == AQE_SKEWED_PARTITIONS;
  }

  /** Whether the value is free of timing, so that comparisons gate it unasked. */
  public boolean gatedByDefault() {
    return this == AQE_SPLITS || this == TASK_READ_MAX || this == SHUFFLE_WRITE_BYTES;
  }
}

package io.skewbench.verdict.jobs;

import io.skewbench.core.footprints.Footprint;
import io.skewbench.core.metrics.Unit;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What a statement is held to that does not depend on the clock. */
public enum Cost {
  SHUFFLE_BYTES(
      "shuffle.write.bytes", "bytes shuffled", Unit.BYTES, Footprint::shuffleBytes, 16 << 10),
  SHUFFLE_ROWS("shuffle.write.rows", "rows shuffled", Unit.COUNT, Footprint::shuffleRows, 1000),
  INPUT_ROWS("input.rows", "rows read", Unit.COUNT, Footprint::inputRows, 1000),
  KEPT_ROWS("filtered.rows", "rows past the filters", Unit.COUNT, Footprint::keptRows, 1000),
  OUTPUT_ROWS("output.rows", "rows written", Unit.COUNT, Footprint::outputRows, 1000),
  SPILL("spill.bytes", "bytes spilled", Unit.BYTES, Footprint::spillBytes, 1 << 20),
  LARGEST_TASK(
      "task.rows.max", "rows of the largest task", Unit.COUNT, Footprint::largestTaskRows, 10_000),
  TINY_TASKS("task.count.tiny", "tasks under 1 MiB", Unit.COUNT, Footprint::tinyTasks, 50),
  FAILED_TASKS("task.count.failed", "failed tasks", Unit.COUNT, Footprint::failedTasks, 1);

  private final String id;
  private final String label;
  private final Unit unit;

  @SuppressWarnings("ImmutableEnumChecker") // A method reference holds no state.
  private final ToLongFunction<Footprint> quantity;

  private final long least;

  Cost(String id, String label, Unit unit, ToLongFunction<Footprint> quantity, long least) {
    this.id = id;
    this.label = label;
    this.unit = unit;
    this.quantity = quantity;
    this.least = least;
  }

  public static Optional<Cost> withId(String id) {
    return Stream.of(values()).filter(cost -> cost.id.equals(id)).findFirst();
  }

  /** The name in JSON and for {@code --exclude}. */
  public String id() {
    return id;
  }

  public String label() {
    return label;
  }

  public Unit unit() {
    return unit;
  }

  public long of(Footprint footprint) {
    return quantity.applyAsLong(footprint);
  }

  /** A change of less than this is never worth failing on. */
  long least() {
    return least;
  }
}

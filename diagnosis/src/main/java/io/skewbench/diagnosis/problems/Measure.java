package io.skewbench.diagnosis.problems;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.eventlog.LoggedStage;
import io.skewbench.diagnosis.eventlog.TaskDetail;
import java.util.stream.IntStream;

/** An amount of work that can differ between a stage's tasks. */
enum Measure {
  SHUFFLE_BYTES("read", Unit.BYTES, "", 1 << 20, 256 << 20),
  INPUT_BYTES("read", Unit.BYTES, " of input", 1 << 20, Long.MAX_VALUE),
  /** A hot key's rows can compress so well that its bytes look ordinary. */
  RECORDS("read", Unit.COUNT, " rows", 100_000, Long.MAX_VALUE),
  /** A key that repeats on both sides of a join multiplies. */
  OUTPUT_BYTES("wrote", Unit.BYTES, "", 1 << 20, Long.MAX_VALUE);

  final String verb;

  /** The least by which a task must exceed the median to count as heavy. */
  final long leastExcess;

  /** From this amount, a task counts as heavy when too few others have any to give a median. */
  final long heavyAlone;

  private final Unit unit;
  private final String noun;

  Measure(String verb, Unit unit, String noun, long leastExcess, long heavyAlone) {
    this.verb = verb;
    this.unit = unit;
    this.noun = noun;
    this.leastExcess = leastExcess;
    this.heavyAlone = heavyAlone;
  }

  long of(LoggedStage stage, int position) {
    Task task = stage.stage().tasks().get(position);
    TaskDetail detail = stage.details().get(position);
    return switch (this) {
      case SHUFFLE_BYTES -> task.readBytes();
      case INPUT_BYTES -> detail.inputBytes();
      case RECORDS -> detail.records();
      case OUTPUT_BYTES -> task.writeBytes() + detail.outputBytes();
    };
  }

  /** The median among the tasks that have any: empty partitions say nothing of the rest. */
  Distribution amongBusy(LoggedStage stage) {
    return Distribution.of(
        IntStream.range(0, stage.details().size())
            .mapToLong(task -> of(stage, task))
            .filter(amount -> amount > 0));
  }

  String format(long amount) {
    return unit.format((double) amount) + noun;
  }
}

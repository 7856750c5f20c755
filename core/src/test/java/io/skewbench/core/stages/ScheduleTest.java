package io.skewbench.core.stages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  @Test
  void independentStagesOverlapAndAChildWaitsForBoth() {
    List<Stage> stages =
        List.of(
            stage(0, List.of(), 0, 0, List.of(10, 10)),
            stage(1, List.of(), 0, 20, List.of(30)),
            stage(2, List.of(0, 1), 50, 50, List.of(5, 40)));
    assertThat(Projection.makespanMillis(stages, 1)).isEqualTo(95);
    assertThat(Projection.makespanMillis(stages, 32)).isEqualTo(70);
  }

  @Test
  void timeWithoutATaskIsTheDriversAndStaysSerial() {
    assertThat(Projection.millis(fourTasks(0), 100, 4)).isEqualTo(70);
  }

  @Test
  void workThatASpareCoreHidDelaysBusySlots() {
    assertThat(Projection.millis(fourTasks(100), 100, 2)).isEqualTo(80);
    assertThat(Projection.millis(fourTasks(132), 100, 2)).isEqualTo(96);
    // Half of eight slots are idle, and take their half of it unnoticed.
    assertThat(Projection.millis(fourTasks(132), 100, 8)).isEqualTo(72);
  }

  private static Trace fourTasks(long cpuMillis) {
    return new Trace(List.of(stage(0, List.of(), 0, 0, List.of(10, 10, 10, 10))), 0, cpuMillis);
  }

  @Property(seed = "1", tries = 200)
  void aScheduleLiesWithinTheBoundsOfListScheduling(
      @ForAll @Size(min = 1, max = 50) List<@IntRange(min = 1, max = 1000) Integer> millis,
      @ForAll @IntRange(min = 1, max = 16) int slots) {
    long total = millis.stream().mapToLong(each -> each).sum();
    long longest = Collections.max(millis);
    assertThat(Projection.makespanMillis(List.of(stage(0, List.of(), 0, 0, millis)), slots))
        .isBetween(Math.max(longest, total / slots), total / slots + longest);
  }

  /** Its tasks ran one after another. */
  private static Stage stage(
      int id, List<Integer> parents, long submitted, long start, List<Integer> millis) {
    List<Task> tasks = new ArrayList<>();
    long clock = start;
    for (int duration : millis) {
      tasks.add(new Task(tasks.size(), clock, duration, 0, 0, 0, 0));
      clock += duration;
    }
    return new Stage(id, 0, "stage", parents, submitted, clock, tasks);
  }
}

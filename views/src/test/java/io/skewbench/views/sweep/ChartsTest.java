package io.skewbench.views.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Trace;
import io.skewbench.views.charts.Bars;
import io.skewbench.views.charts.Named;
import io.skewbench.views.charts.Timeline;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Tone;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChartsTest {
  @Property(tries = 30, seed = "8")
  void aTimelineHoldsEveryTaskOnceWithoutOverlapAndTheSlowestAlone(
      @ForAll @IntRange(min = 1, max = 5000) int tasks,
      @ForAll @IntRange(min = 1, max = 32) int slots) {
    Timeline timeline = timeline(Runs.stage(tasks, slots, 900));

    assertThat(timeline.lanes()).isEqualTo(Math.min(tasks, slots));
    assertThat(timeline.bars().stream().mapToInt(Timeline.Bar::tasks).sum()).isEqualTo(tasks);
    assertThat(slowest(timeline)).containsExactly(900L);
    for (int next = 1; next < timeline.bars().size(); next++) {
      Timeline.Bar before = timeline.bars().get(next - 1);
      Timeline.Bar after = timeline.bars().get(next);
      assertThat(before.lane() < after.lane() || before.end() <= after.start()).isTrue();
    }
  }

  @Test
  void aTaskThatStartsJustBeforeTheLastEndIsStampedSharesItsLane() {
    List<Task> tasks =
        LongStream.of(0, 1, 95, 97, 188, 190)
            .mapToObj(launch -> new Task((int) launch, launch, 100, 0, 0, 0, 0))
            .toList();
    assertThat(timeline(new Stage(1, 0, "", List.of(), 0, 290, tasks)).lanes()).isEqualTo(2);
  }

  @Test
  void theLongestTasksStartTogetherWithTheSlowestOnTop() {
    Trace trace = new Trace(List.of(Runs.stage(200, 2, 900)), 3);
    Timeline longest =
        (Timeline) Timeline.longest(List.of(new Named<>("a", trace))).panels().get(0).chart();
    assertThat(longest.lanes()).isEqualTo(6);
    assertThat(longest.bars()).allMatch(bar -> bar.start() == 0);
    assertThat(longest.bars().get(0).end()).isEqualTo(900);
  }

  @Test
  void aClustersLanesAreCutToThoseWithTheLongestTasks() {
    Timeline timeline = timeline(Runs.stage(20_000, 2000, 900));
    assertThat(timeline.lanes()).isEqualTo(32);
    assertThat(slowest(timeline)).containsExactly(900L);
  }

  @Test
  void oneLargePartitionAmongManyStaysVisible() {
    List<Long> sizes =
        LongStream.range(0, 100_000).map(index -> index == 77_777 ? 9000 : 1).boxed().toList();
    Bars bars =
        (Bars)
            Bars.figure(List.of(new Named<>("a", new Spread("Sizes", Unit.BYTES, sizes, 20_000L))))
                .panels()
                .get(0)
                .chart();

    assertThat(bars.values()).hasSizeLessThanOrEqualTo(256).containsOnlyOnce(9000L);
    assertThat(bars.values().indexOf(9000L)).isEqualTo(77_777 / bars.each());
    assertThat(bars.scale().max()).as("the scale holds the threshold").isEqualTo(20_000);
  }

  @Test
  void ratiosAreOnASymmetricScaleThatClipsTheExtreme() {
    Ratios ratios =
        new Ratios(
            "",
            "",
            List.of(new Ratios.Row("a", 0.5, 0.25, Double.POSITIVE_INFINITY, "", "", Tone.UNSURE)));
    assertThat(ratios.at(1) - ratios.at(0.5)).isCloseTo(ratios.at(2) - ratios.at(1), within(0.2));
    assertThat(ratios.at(Double.POSITIVE_INFINITY)).isEqualTo(100);
    assertThat(ratios.ticks()).extracting(Ratios.Tick::label).contains("same", "2x");
  }

  @Test
  void aSmallChangeShowsBesideAHundredfoldOne() {
    Ratios ratios =
        new Ratios("", "", List.of(new Ratios.Row("a", 100, 90, 110, "", "", Tone.BAD)));
    assertThat(ratios.at(1.8) - ratios.at(1)).isGreaterThan(25);
  }

  @Test
  void tasksWhoseEndsAreStampedLateStillFitTheSlots() {
    List<Task> tasks =
        LongStream.range(0, 20)
            .mapToObj(task -> new Task((int) task, task, 5, 0, 0, 0, 0))
            .toList();
    Trace trace = new Trace(List.of(new Stage(1, 0, "", List.of(), 0, 25, tasks)), 1);
    assertThat(
            ((Timeline)
                    Timeline.figure(List.of(new Named<>("a", trace)), OptionalInt.of(2))
                        .panels()
                        .get(0)
                        .chart())
                .lanes())
        .isEqualTo(2);
  }

  private static Timeline timeline(Stage stage) {
    return (Timeline)
        Timeline.figure(
                List.of(new Named<>("a", new Trace(List.of(stage), stage.id()))),
                OptionalInt.empty())
            .panels()
            .get(0)
            .chart();
  }

  private static Stream<Long> slowest(Timeline timeline) {
    return timeline.bars().stream()
        .filter(bar -> bar.role() == Timeline.Role.SLOWEST)
        .map(bar -> bar.end() - bar.start());
  }
}

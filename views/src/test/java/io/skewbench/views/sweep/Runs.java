package io.skewbench.views.sweep;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs with planted results: a straggler that the variant "split" removes. */
public final class Runs {
  public static final String MARKUP = "</script><img src=x onerror=alert(1)>\"'&{a|b}<!--";
  private static final int SLOTS = 4;

  private Runs() {}

  public static Run of(
      SuiteSpec suite, Profile profile, @Nullable String problem, List<VariantRun> variants) {
    return new Run(
        Run.FORMAT_VERSION,
        List.of("sweep", suite.name(), "--conf", "spark.app.name=it's mine"),
        "2027-01-02T09:15:00.123Z",
        42,
        problem != null,
        problem,
        7,
        profile,
        false,
        48,
        Map.of("spark", "4.3.0"),
        new Machine("Linux", "amd64", "Test CPU", SLOTS, 8L << 30),
        List.of("-Xmx2g"),
        Map.of(suite.name(), suite.name()),
        Map.of(),
        List.of(suite),
        variants,
        null);
  }

  public static SuiteSpec suite(String name, Kind kind, String baseline) {
    ParamSpec fix =
        new ParamSpec(
            "fix", "", kind, baseline, List.of(baseline), List.of(), List.of(), List.of());
    return new SuiteSpec(
        name,
        "Does " + name + " help?",
        "a.Suite.run",
        Metric.TASK_TIME_MAX,
        List.of(),
        3,
        false,
        false,
        true,
        List.of(fix));
  }

  /** A suite, its winning variant and that one's setting all go by this name. */
  public static Run skewed(String name, int tasks) {
    SuiteSpec suite = suite(name, Kind.CHOICE, "none");
    return of(
        suite,
        Profile.quick,
        null,
        List.of(
            variant(suite, "none", Map.of("spark.shared", "1", "spark.split", "off"), tasks, 4000),
            variant(suite, name, Map.of("spark.shared", "1", "spark.split", name), tasks, 400),
            variant(suite, "salt", Map.of(), tasks, 1000)));
  }

  public static VariantRun variant(
      SuiteSpec suite, String fix, Map<String, String> conf, int tasks, long slowest) {
    Stage stage = stage(tasks, SLOTS, slowest);
    double wall = stage.completedMillis() + 100.0;
    Random noise = new Random(slowest);
    return new VariantRun(
        new Variant(suite.name(), Map.of("fix", fix)),
        conf,
        Map.of(
            Metric.WALL_TIME,
            forks(wall, noise),
            Metric.TASK_TIME_MAX,
            forks((double) slowest, noise)),
        List.of("the answer is the baseline's", fix + " fired"),
        List.of("a note on " + fix),
        stage.distribution(Task::durationMillis),
        stage.distribution(Task::readBytes),
        new VariantRun.Round(wall, new Trace(List.of(stage), stage.id())),
        new Spread(
            "Partitions of " + suite.name(),
            Unit.BYTES,
            stage.tasks().stream().map(Task::readBytes).toList(),
            500L << 10));
  }

  /** Tasks of 20 to 79 ms, but for one in the middle. */
  public static Stage stage(int count, int slots, long slowest) {
    Random random = new Random(1);
    java.util.PriorityQueue<Long> free =
        new java.util.PriorityQueue<>(Collections.nCopies(slots, 0L));
    List<Task> tasks = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      long millis = index == count / 2 ? slowest : 20 + random.nextInt(60);
      Task task = new Task(index, free.remove(), millis, millis << 10, 0, 0, 0);
      free.add(task.finishMillis());
      tasks.add(task);
    }
    return new Stage(3, 0, "join", List.of(), 0, Collections.max(free), tasks);
  }

  private static List<List<Double>> forks(double value, Random noise) {
    return Stream.generate(() -> noise.doubles(3, 0.97 * value, 1.03 * value).boxed().toList())
        .limit(3)
        .toList();
  }
}

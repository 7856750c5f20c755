package io.skewbench.spark.internals;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.ObservedStage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;

/**
 * Collects finished tasks and stages. While a job runs it only queues Spark's own event objects.
 */
public final class TaskRecorder extends SparkListener {
  private static final long PATIENCE_MILLIS = 120_000;

  private final SparkContext context;
  private final Queue<SparkListenerJobStart> jobs = new ConcurrentLinkedQueue<>();
  private final Queue<SparkListenerTaskEnd> tasks = new ConcurrentLinkedQueue<>();
  private final Queue<StageInfo> stages = new ConcurrentLinkedQueue<>();

  public TaskRecorder(SparkContext context) {
    this.context = context;
  }

  @Override
  public void onJobStart(SparkListenerJobStart job) {
    jobs.add(job);
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    tasks.add(task);
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    stages.add(stage.stageInfo());
  }

  /**
   * The stages that completed since the last call, with times counted from the first one's start.
   */
  public List<ObservedStage> drain() {
    try {
      context.listenerBus().waitUntilEmpty(PATIENCE_MILLIS);
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's listeners did not catch up", e);
    }
    long origin =
        stages.stream().mapToLong(stage -> (Long) stage.submissionTime().get()).min().orElse(0);
    Map<Integer, Integer> ranAs = ranAs();
    List<ObservedStage> drained =
        stages.stream()
            .map(stage -> new ObservedStage(stage(stage, origin, ranAs), metricIds(stage)))
            .toList();
    jobs.clear();
    tasks.clear();
    stages.clear();
    return drained;
  }

  /**
   * Under AQE a stage's parent is a skipped twin of the stage that ran; the two share a shuffle.
   */
  private Map<Integer, Integer> ranAs() {
    Map<Integer, Integer> ranAs = new HashMap<>();
    for (SparkListenerJobStart job : jobs) {
      for (StageInfo planned : Scala.list(job.stageInfos())) {
        stages.stream()
            .filter(
                ran ->
                    ran.shuffleDepId().isDefined()
                        && ran.shuffleDepId().equals(planned.shuffleDepId()))
            .forEach(ran -> ranAs.put(planned.stageId(), ran.stageId()));
      }
    }
    return ranAs;
  }

  private Stage stage(StageInfo stage, long origin, Map<Integer, Integer> ranAs) {
    List<Task> succeeded =
        tasks.stream()
            .filter(
                end ->
                    end.stageId() == stage.stageId()
                        && end.stageAttemptId() == stage.attemptNumber()
                        && end.taskInfo().successful())
            .map(end -> task(end, origin))
            .toList();
    if (stage.failureReason().isEmpty() && succeeded.size() < stage.numTasks()) {
      throw new IllegalStateException(
          "Spark's listener bus dropped tasks of stage "
              + stage.stageId()
              + "; raise spark.scheduler.listenerbus.eventqueue.capacity");
    }
    List<Integer> parents =
        Scala.list(stage.parentIds()).stream()
            .map(id -> ranAs.get((Integer) id))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return new Stage(
        stage.stageId(),
        stage.attemptNumber(),
        parents.isEmpty() ? "scan" : stage.shuffleDepId().isDefined() ? "shuffle" : "result",
        parents,
        (Long) stage.submissionTime().get() - origin,
        (Long) stage.completionTime().get() - origin,
        succeeded);
  }

  private static Set<Long> metricIds(StageInfo stage) {
    return Scala.map(stage.accumulables()).keySet().stream()
        .map(Long.class::cast)
        .collect(Collectors.toSet());
  }

  private static Task task(SparkListenerTaskEnd end, long origin) {
    TaskMetrics metrics = end.taskMetrics();
    return new Task(
        end.taskInfo().index(),
        end.taskInfo().launchTime() - origin,
        end.taskInfo().duration(),
        metrics.shuffleReadMetrics().totalBytesRead(),
        metrics.shuffleWriteMetrics().bytesWritten(),
        metrics.shuffleWriteMetrics().writeTime(),
        metrics.diskBytesSpilled());
  }
}

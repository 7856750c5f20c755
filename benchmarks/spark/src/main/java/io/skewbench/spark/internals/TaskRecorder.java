package io.skewbench.spark.internals;

import io.skewbench.diagnosis.aqe.ObservedStage;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;

/** An {@link EventRecorder}, for callers that have yet to use one. */
public final class TaskRecorder extends SparkListener {
  private final EventRecorder recorder;

  public TaskRecorder(SparkContext context) {
    recorder = EventRecorder.on(context);
  }

  public List<ObservedStage> drain() {
    return List.of(new ObservedStage(recorder.drain()));
  }
}

package io.skewbench.spark.internals.sql;

import io.skewbench.spark.internals.Execution;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/** Follows the jobs that this thread starts, and lets another thread cancel them. */
public final class JobWatch extends SparkListener implements AutoCloseable {
  private final SparkContext context;
  private final String group = UUID.randomUUID().toString();
  private final List<Execution> executions = new CopyOnWriteArrayList<>();
  private final AtomicLong rowsWritten = new AtomicLong();
  private volatile boolean cancelled;

  /** What ran under one description. */
  public record Seen(List<Execution> executions, long rowsWritten) {}

  public JobWatch(SparkContext context) {
    this.context = context;
    context.addSparkListener(this);
    context.setJobGroup(group, null, true);
  }

  /** Gives jobs this description, until {@link #end}. */
  public void begin(String description) {
    end();
    context.setJobDescription(description);
  }

  public Seen end() {
    context.setJobDescription(null);
    try {
      context.listenerBus().waitUntilEmpty(Duration.ofMinutes(2).toMillis());
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's listeners are stuck", e);
    }
    Seen seen = new Seen(List.copyOf(executions), rowsWritten.getAndSet(0));
    executions.clear();
    return seen;
  }

  /** Cancels the jobs that are running, and each that starts later. */
  public void cancel() {
    cancelled = true;
    context.cancelJobGroup(group);
  }

  @Override
  public void onJobStart(SparkListenerJobStart start) {
    if (cancelled) {
      cancel();
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    rowsWritten.addAndGet(stage.stageInfo().taskMetrics().outputMetrics().recordsWritten());
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end && end.qe() != null) {
      executions.add(new Execution(end.qe()));
    }
  }

  @Override
  public void close() {
    context.clearJobGroup();
    context.removeSparkListener(this);
  }
}

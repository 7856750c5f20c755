package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.stages.Task;

/**
 * One attempt at a stage, counted as Spark's history server counts it. Tasks that end after their
 * stage still count, so the figures are final only when the whole log is read.
 */
public final class StageTotals {
  private final int id;
  private final int attempt;
  private String name = "";
  private String status = "running";
  private int planned;
  private long submittedMillis;
  private long completedMillis;
  private long lastFinishMillis;
  private int succeeded;
  private int failed;
  private int killed;
  private int speculative;
  private long readBytes;
  private long writeBytes;
  private long spillBytes;

  StageTotals(int id, int attempt) {
    this.id = id;
    this.attempt = attempt;
  }

  void add(Event.StageInfo info, String scrubbedName) {
    name = scrubbedName;
    planned = info.tasks();
    submittedMillis = info.submittedMillis() > 0 ? info.submittedMillis() : submittedMillis;
    completedMillis = info.completedMillis();
    if (!info.failure().isEmpty()) {
      status = "failed";
    } else if (completedMillis > 0) {
      status = "complete";
    }
  }

  void add(Event.TaskEnd end) {
    switch (end.reason()) {
      case "Success" -> succeeded++;
      case "TaskKilled", "TaskCommitDenied" -> killed++;
      default -> failed++;
    }
    // A task whose output was lost ends a second time; its metrics were counted the first.
    if (!end.reason().equals("Resubmitted")) {
      Task task = end.task();
      speculative += end.speculative() ? 1 : 0;
      readBytes += task.readBytes();
      writeBytes += task.writeBytes();
      spillBytes += task.spillBytes();
      submittedMillis = submittedMillis > 0 ? submittedMillis : task.launchMillis();
      lastFinishMillis = Math.max(lastFinishMillis, task.finishMillis());
    }
  }

  public int id() {
    return id;
  }

  public int attempt() {
    return attempt;
  }

  public String name() {
    return name;
  }

  /** One of {@code complete}, {@code failed} and {@code running}. */
  public String status() {
    return status;
  }

  public long submittedMillis() {
    return submittedMillis;
  }

  /** For a running stage, when its latest task ended. */
  public long endMillis() {
    return Math.max(submittedMillis, completedMillis > 0 ? completedMillis : lastFinishMillis);
  }

  public int planned() {
    return planned;
  }

  public int succeeded() {
    return succeeded;
  }

  public int failed() {
    return failed;
  }

  public int killed() {
    return killed;
  }

  public int speculative() {
    return speculative;
  }

  public long readBytes() {
    return readBytes;
  }

  public long writeBytes() {
    return writeBytes;
  }

  public long spillBytes() {
    return spillBytes;
  }
}

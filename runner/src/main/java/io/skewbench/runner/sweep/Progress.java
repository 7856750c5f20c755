package io.skewbench.runner.sweep;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress with the time left: a bar on a terminal, and a plain line now and then elsewhere. */
public final class Progress implements AutoCloseable {
  private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(15);

  private final PrintWriter err;
  private final String task;

  private final @Nullable ProgressBar bar;
  private long lastLine = System.nanoTime();

  /** The first step also starts an engine, so the pace is taken from there on. */
  private long firstStep;

  private long done;
  private long total;

  public Progress(PrintWriter err, String task, long total) {
    this.err = err;
    this.task = task;
    this.total = total;
    // The launcher asks the shell, since Java cannot tell whether standard error is a terminal.
    if (Boolean.getBoolean("skewbench.terminal")) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, 100))
              .clearDisplayOnFinish()
              .build();
    } else {
      bar = null;
      err.println(task + ": started");
    }
  }

  public void step() {
    done = Math.min(total, done + 1);
    long now = System.nanoTime();
    firstStep = done == 1 ? now : firstStep;
    if (bar != null) {
      bar.stepTo(done);
    } else if (done > 1 && now - lastLine >= NANOS_BETWEEN_LINES) {
      lastLine = now;
      long secondsLeft =
          TimeUnit.NANOSECONDS.toSeconds((now - firstStep) / (done - 1) * (total - done));
      err.printf("%s: %d of %d, about %d s left%n", task, done, total, secondsLeft);
    }
  }

  /** Corrects the total, given the steps still to come. */
  public void expect(long steps) {
    total = done + steps;
    if (bar != null) {
      bar.maxHint(total);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}

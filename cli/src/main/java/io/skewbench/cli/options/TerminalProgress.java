package io.skewbench.cli.options;

import io.skewbench.runner.subjects.Progress;
import io.skewbench.views.document.TextTable;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress with the time left: a bar on a terminal, and a plain line now and then elsewhere. */
final class TerminalProgress implements Progress {
  private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(15);
  private static final String TASK = "Measuring";

  private final PrintWriter err;
  private @Nullable ProgressBar bar;
  private long lastLine;

  /** The first step also starts an engine, so the pace is taken from there on. */
  private long firstStep;

  private long done;
  private long total;

  TerminalProgress(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void say(String line) {
    err.println(TextTable.printable(line));
  }

  @Override
  public void expect(long steps) {
    if (total == 0 && steps > 0) {
      begin();
    }
    done = steps == 0 ? 0 : done;
    total = done + steps;
    if (bar != null && steps == 0) {
      bar.close();
      bar = null;
    } else if (bar != null) {
      bar.maxHint(total);
    }
  }

  @Override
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
      err.printf("%s: %d of %d, about %d s left%n", TASK, done, total, secondsLeft);
    }
  }

  private void begin() {
    lastLine = System.nanoTime();
    // The launcher asks the shell, since Java cannot tell whether standard error is a terminal.
    if (Boolean.getBoolean("skewbench.terminal")) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(TASK)
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, 100))
              .clearDisplayOnFinish()
              .build();
    } else {
      say(TASK + ": started");
    }
  }
}

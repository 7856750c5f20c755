package io.skewbench.speed;

import com.microsoft.playwright.options.ColorScheme;
import io.skewbench.core.runs.Run;
import io.skewbench.views.sweep.Browser;
import io.skewbench.views.sweep.RunPage;
import io.skewbench.views.sweep.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code ReportSpeed FOLDER TASKS}: what ten times the tasks cost to write and to draw. */
public final class ReportSpeed {
  private static final int REPEATS = 5;

  private ReportSpeed() {}

  public static void main(String[] args) throws IOException {
    int most = Integer.parseInt(args[1]);
    List<double[]> costs = new ArrayList<>();
    try (Browser browser = Browser.start()) {
      for (int tasks : new int[] {most / 10, most}) {
        Run run = Runs.skewed("split", tasks);
        Path file = Path.of(args[0], tasks + ".html").toAbsolutePath();
        double write = medianMillis(() -> RunPage.of(run).write(file));
        double draw = medianMillis(() -> browser.open(file, 1200, ColorScheme.LIGHT).close());
        costs.add(new double[] {write, draw});
        System.out.printf(
            "%,9d tasks a variant: write %.0f ms, open and draw %.0f ms, %,d bytes%n",
            tasks, write, draw, Files.size(file));
      }
    }
    System.out.printf(
        "ten times the tasks: write %.2fx, open and draw %.2fx%n",
        costs.get(1)[0] / costs.get(0)[0], costs.get(1)[1] / costs.get(0)[1]);
  }

  private static double medianMillis(Runnable work) {
    double[] millis = new double[REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      long start = System.nanoTime();
      work.run();
      millis[repeat] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis[REPEATS / 2];
  }
}

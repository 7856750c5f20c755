package io.skewbench.cli.gate;

import io.skewbench.analysis.gate.Gate;
import io.skewbench.analysis.jmh.BenchmarkId;
import io.skewbench.model.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a pair of forks start only if, going by its last one, it will end in time. */
final class Budget implements Gate.Referee {
  private static final Pattern TIME = Pattern.compile("(\\d{1,5})(s|m|min|h)");

  private final long started = System.nanoTime();
  private final Duration total;
  private final Runnable onPair;
  private final Map<BenchmarkId, Long> lastNanos = new HashMap<>();
  private long pairStarted;
  private boolean exhausted;

  Budget(Duration total, Runnable onPair) {
    this.total = total;
    this.onPair = onPair;
  }

  static Duration parse(String option, String text) {
    Matcher time = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!time.matches() || Long.parseLong(time.group(1)) == 0) {
      throw new Refusal(option + " '" + text + "' is not a time; write one like 90s, 20m or 2h");
    }
    long amount = Long.parseLong(time.group(1));
    return switch (time.group(2)) {
      case "s" -> Duration.ofSeconds(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofMinutes(amount);
    };
  }

  @Override
  public boolean allows(List<BenchmarkId> benchmarks) {
    pairStarted = System.nanoTime();
    long expected = benchmarks.stream().mapToLong(id -> lastNanos.getOrDefault(id, 0L)).sum();
    boolean fits = pairStarted - started + expected < total.toNanos();
    exhausted |= !fits;
    return fits;
  }

  @Override
  public void measured(List<BenchmarkId> benchmarks) {
    long each = (System.nanoTime() - pairStarted) / benchmarks.size();
    benchmarks.forEach(id -> lastNanos.put(id, each));
    onPair.run();
  }

  /** Whether any pair was turned down. */
  boolean exhausted() {
    return exhausted;
  }

  Duration left() {
    return Duration.ofNanos(Math.max(0, total.toNanos() - (System.nanoTime() - started)));
  }
}

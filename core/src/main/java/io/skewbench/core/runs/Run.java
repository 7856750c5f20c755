package io.skewbench.core.runs;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sweep as it is stored. Every later release must open what this one writes.
 *
 * @param command the arguments that repeat it, with secrets removed
 * @param started an ISO-8601 instant
 * @param elapsedSeconds spent in finished forks
 * @param problem why it stopped early; null unless it is partial
 * @param versions of skewbench, Java, JMH and each engine, by lower-case name
 * @param settings the user's engine settings, with secrets removed
 * @param suiteSeconds the time spent in each suite, summed over forks
 */
public record Run(
    int formatVersion,
    List<String> command,
    String started,
    double elapsedSeconds,
    boolean partial,
    @Nullable String problem,
    long seed,
    Profile profile,
    boolean isolated,
    int slots,
    Map<String, String> versions,
    Machine machine,
    List<String> jvmArgs,
    Map<String, String> settings,
    Map<String, Double> suiteSeconds,
    List<SuiteSpec> suites,
    List<VariantRun> variants,
    @Nullable Conclusion conclusion) {

  /**
   * What {@code tune} advises, having confirmed it on further forks.
   *
   * @param conf the settings to paste; none if there is no gain to be had
   * @param details further sentences, such as which candidates were wrong
   */
  public record Conclusion(String sentence, Map<String, String> conf, List<String> details) {}

  public static final int FORMAT_VERSION = 1;

  public Run concluding(Conclusion advice) {
    return new Run(
        formatVersion,
        command,
        started,
        elapsedSeconds,
        partial,
        problem,
        seed,
        profile,
        isolated,
        slots,
        versions,
        machine,
        jvmArgs,
        settings,
        suiteSeconds,
        suites,
        variants,
        advice);
  }

  /** Earlier releases stored more than is now known to be harmless. */
  Run withoutSecrets() {
    Secrets secrets = new Secrets(settings).andCommand(command);
    return new Run(
        formatVersion,
        secrets.redactCommand(command),
        started,
        elapsedSeconds,
        partial,
        problem == null ? null : secrets.scrub(problem),
        seed,
        profile,
        isolated,
        slots,
        versions,
        machine,
        jvmArgs,
        secrets.redact(settings),
        suiteSeconds,
        suites,
        variants,
        conclusion == null
            ? null
            : new Conclusion(
                secrets.scrub(conclusion.sentence()),
                conclusion.conf(),
                conclusion.details().stream().map(secrets::scrub).toList()));
  }

  /** The forks in which every variant was measured. */
  public int forks() {
    return forksOfEach().min().orElse(0);
  }

  /** More than {@link #forks} if some scenarios were precise enough before others. */
  public int mostForks() {
    return forksOfEach().max().orElse(0);
  }

  private IntStream forksOfEach() {
    return variants.stream().mapToInt(variant -> variant.forks(Metric.WALL_TIME).size());
  }

  public List<VariantRun> variantsOf(SuiteSpec suite) {
    return variants.stream().filter(run -> run.variant().suite().equals(suite.name())).toList();
  }
}

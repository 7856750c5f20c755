package io.skewbench.harness.suite;

import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.Variant;
import io.skewbench.harness.fork.ThisFork;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * A JMH benchmark that proves its own worth: its answer once a JVM, and its mechanism after every
 * timed run. Only the subclass's {@code @Benchmark} method is timed, and each call is one whole
 * job.
 *
 * <p>In a sweep's rounds a variant is opened and closed for every run, so whatever is slow to start
 * belongs in a static holder that outlives it.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
public abstract class CheckedBenchmark {
  static final String PROFILE = "profile";

  private static final Set<Variant> ANSWERED = ConcurrentHashMap.newKeySet();

  @Param("quick")
  public Profile profile;

  private Variant variant;
  private JvmWork before = JvmWork.NONE;

  /** Readies this variant: engine, data and settings. */
  protected abstract void open() throws Exception;

  /** Runs the job, untimed, and compares its answer with one found independently. */
  protected abstract void checkAnswer(Evidence evidence) throws Exception;

  /** Readies one timed run. */
  protected void prepare() throws Exception {}

  /** Checks the timed run that just ended, reads its metrics and removes what it left. */
  protected abstract void inspect(Evidence evidence) throws Exception;

  /** Undoes what would otherwise reach the next variant. */
  protected void close() throws Exception {}

  /** Whether this JVM has already checked this variant's answer, which also warmed it up. */
  protected final boolean answered() {
    return ANSWERED.contains(variant);
  }

  @Setup(Level.Trial)
  public final void openTrial(BenchmarkParams params) throws Exception {
    Map<String, String> values = new HashMap<>();
    params.getParamsKeys().forEach(name -> values.put(name, params.getParam(name)));
    values.remove(PROFILE);
    variant = new Variant(suiteName(getClass()), values);
    open();
    if (!answered()) {
      Evidence evidence = new Evidence(variant, Catalog.ownMetrics(getClass()), JvmWork.NONE);
      checkAnswer(evidence);
      ThisFork.send(evidence.checked());
      ANSWERED.add(variant);
    }
  }

  @Setup(Level.Iteration)
  public final void prepareIteration() throws Exception {
    prepare();
    before = JvmWork.soFar();
  }

  @TearDown(Level.Iteration)
  public final void inspectIteration() throws Exception {
    JvmWork spent = JvmWork.soFar().since(before);
    Evidence evidence = new Evidence(variant, Catalog.ownMetrics(getClass()), spent);
    inspect(evidence);
    Metrics.offer(evidence);
  }

  @TearDown(Level.Trial)
  public final void closeTrial() throws Exception {
    close();
  }

  /** JMH instantiates a generated subclass of the suite. */
  private static String suiteName(Class<?> type) {
    Suite suite = type.getAnnotation(Suite.class);
    return suite != null ? suite.name() : suiteName(type.getSuperclass());
  }
}

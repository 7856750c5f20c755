package io.skewbench.runner.engines;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.secrets.Secrets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which Spark to run, and the user's settings for whichever engine runs.
 *
 * @param sparkHome the user's distribution, whose jars replace the bundled Spark's
 * @param heap of each fork, as for {@code -Xmx}
 */
public record Target(
    Home home,
    String sparkVersion,
    String scalaVersion,
    @Nullable Path sparkHome,
    Map<String, String> conf,
    String dataDir,
    String heap) {
  public static final String DEFAULT_SPARK = "4.3.0";
  public static final String DEFAULT_HEAP = "4g";

  /** The bundled Spark of that version, embedded. */
  public static Target embedded(Home home, String sparkVersion, Map<String, String> conf) {
    if (!sparkVersion.matches("(3\\.5|4\\.\\d+)\\.\\d+")) {
      throw new Refusal(
          "Spark '"
              + sparkVersion
              + "' is not supported; name a 3.5 or 4 release, such as 3.5.10 or "
              + DEFAULT_SPARK);
    }
    return new Target(
        home,
        sparkVersion,
        sparkVersion.startsWith("3") ? "2.12" : "2.13",
        null,
        conf,
        Settings.defaults().dataDir(),
        DEFAULT_HEAP);
  }

  public static Target embedded(Home home) {
    return embedded(home, DEFAULT_SPARK, Map.of());
  }

  /** Where a distribution's settings are, as its own scripts find them. */
  public static Path confFolder(Path sparkHome) {
    return Optional.ofNullable(System.getenv("SPARK_CONF_DIR"))
        .map(Path::of)
        .orElse(sparkHome.resolve("conf"));
  }

  public Settings settings(long seed, int slots) {
    return new Settings(seed, slots, conf, dataDir);
  }

  public Secrets secrets() {
    return new Secrets(conf);
  }

  /** The same, with these settings on top. */
  public Target with(Map<String, String> settings) {
    Map<String, String> all = new TreeMap<>(conf);
    all.putAll(settings);
    return new Target(home, sparkVersion, scalaVersion, sparkHome, all, dataDir, heap);
  }

  /** The same on a bundled Spark release. */
  public Target onSpark(String version) {
    Target bundled = embedded(home, version, conf);
    return new Target(home, version, bundled.scalaVersion, null, conf, dataDir, heap);
  }

  /** Whether what forks write for executors would land where a cluster's may not see it. */
  public boolean lacksSharedData() {
    return dataDir.equals(Settings.defaults().dataDir())
        && !conf.getOrDefault("spark.master", "local").startsWith("local");
  }
}

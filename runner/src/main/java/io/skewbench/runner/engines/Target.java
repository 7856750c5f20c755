package io.skewbench.runner.engines;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.secrets.Secrets;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which Spark to run, and the user's settings for whichever engine runs.
 *
 * @param sparkHome the user's distribution, whose jars replace the bundled Spark's
 * @param heap of each fork, as for {@code -Xmx}
 */
public record Target(
    String sparkVersion,
    String scalaVersion,
    @Nullable Path sparkHome,
    Map<String, String> conf,
    String dataDir,
    String heap) {
  public static final String DEFAULT_SPARK = "4.3.0";
  public static final String DEFAULT_HEAP = "4g";

  /** The bundled Spark of that version, embedded. */
  public static Target embedded(String sparkVersion, Map<String, String> conf) {
    if (!sparkVersion.matches("(3\\.5|4\\.\\d+)\\.\\d+")) {
      throw new Refusal(
          "Spark '"
              + sparkVersion
              + "' is not supported; name a 3.5 or 4 release, such as 3.5.10 or "
              + DEFAULT_SPARK);
    }
    return new Target(
        sparkVersion,
        sparkVersion.startsWith("3") ? "2.12" : "2.13",
        null,
        conf,
        Settings.defaults().dataDir(),
        DEFAULT_HEAP);
  }

  public static Target embedded() {
    return embedded(DEFAULT_SPARK, Map.of());
  }

  public Settings settings(long seed, int slots) {
    return new Settings(seed, slots, conf, dataDir);
  }

  public Secrets secrets() {
    return new Secrets(conf);
  }
}

package io.skewbench.core.forks;

import io.skewbench.core.Folders;
import java.util.Map;

/**
 * What holds for every variant of a run. It reaches a fork by file, since it may hold secrets.
 *
 * @param slots the task slots that Spark plans for and that times are projected onto
 * @param conf the user's engine settings, {@code spark.master} among them
 * @param dataDir where generated tables are cached: a path, or a URI that a cluster shares
 */
public record Settings(long seed, int slots, Map<String, String> conf, String dataDir) {
  public static final long DEFAULT_SEED = 1;
  public static final int DEFAULT_SLOTS = 32;

  public String master() {
    return conf.getOrDefault("spark.master", "local[*]");
  }

  public static Settings defaults() {
    return new Settings(
        DEFAULT_SEED, DEFAULT_SLOTS, Map.of(), Folders.cache().resolve("data").toString());
  }
}

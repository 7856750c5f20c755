package io.skewbench.spark.internals;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.ConfigEntry$;
import org.apache.spark.sql.internal.SQLConf;

/** The settings that the Spark on the class path declares. Reading them starts nothing. */
public final class KnownSettings {
  private static final Map<String, ConfigEntry<?>> ENTRIES = load();

  private KnownSettings() {}

  public static Set<String> keys() {
    return ENTRIES.keySet();
  }

  /** Whether a session can change it; any other setting belongs to the context. */
  public static boolean perSession(String key) {
    return key.startsWith("spark.sql.") && !SQLConf.isStaticConfigKey(key);
  }

  /** Spark's objection to the value of a known key, if it has one. */
  public static Optional<String> objection(String key, String value) {
    try {
      if (!value.contains("${")) {
        requireNonNull(ENTRIES.get(key)).valueConverter().apply(value);
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return String.valueOf(e.getMessage()).lines().findFirst();
    }
  }

  /** Spark registers a setting when the Scala object that declares it is first used. */
  private static Map<String, ConfigEntry<?>> load() {
    Driver.confineToLoopback();
    Stream<String> core =
        Stream.of(
                "package",
                "Deploy",
                "History",
                "Kryo",
                "Network",
                "Python",
                "R",
                "Status",
                "Streaming",
                "Tests",
                "UI",
                "Worker")
            .map(name -> "internal.config." + name);
    for (String holder :
        Stream.concat(core, Stream.of("sql.internal.SQLConf", "sql.internal.StaticSQLConf"))
            .toList()) {
      try {
        Class.forName("org.apache.spark." + holder + "$");
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("This Spark declares its settings elsewhere", e);
      }
    }
    Map<String, ConfigEntry<?>> entries = new HashMap<>(ConfigEntry$.MODULE$.knownConfigs());
    for (ConfigEntry<?> entry : List.copyOf(entries.values())) {
      Scala.list(entry.alternatives())
          .forEach(formerName -> entries.putIfAbsent(formerName, entry));
    }
    return entries;
  }
}

package io.skewbench.spark.engine;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkFiles;
import io.skewbench.core.forks.Settings;
import io.skewbench.datagen.keys.Mix;
import io.skewbench.diagnosis.aqe.SparkSetup;
import io.skewbench.harness.suite.CheckedBenchmark;
import io.skewbench.spark.internals.Driver;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** The settings of a context: safe defaults, with the user's on top. */
public final class ContextConf {

  private ContextConf() {}

  /** Refuses the user's settings if any is misspelt. */
  public static SparkConf of(Settings settings) {
    boolean onThisMachine = Driver.confineToLoopback();
    settings.conf().forEach(SettingCheck::allowingForeign);
    String master = settings.master();
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    SparkConf conf =
        new SparkConf(false)
            .setMaster(master)
            .setAppName("skewbench")
            .set("spark.ui.enabled", "false")
            .set("spark.default.parallelism", Integer.toString(settings.slots()))
            .set("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
            // All variants' generated classes stay compiled, as one variant's would in a JVM of its
            // own.
            .set("spark.sql.codegen.cache.maxEntries", "2000")
            // Equal code is then one class, which is compiled once and is as fast in every variant.
            .set("spark.sql.codegen.useIdInClassName", "false")
            .set("spark.scheduler.listenerbus.eventqueue.capacity", "1000000");
    if (onThisMachine) {
      conf.set("spark.driver.host", Driver.LOOPBACK)
          .set("spark.driver.bindAddress", Driver.LOOPBACK);
    }
    settings.conf().forEach(conf::set);
    UserJars.load(settings.conf());
    Catalogs.complete(conf, settings.conf().keySet(), scratch);
    // Embedded tasks see the driver's classes, so no jar need be copied to them.
    conf.remove(UserJars.JARS);
    if (!isEmbedded(master)) {
      conf.set(
          UserJars.JARS,
          Stream.concat(UserJars.forExecutors().stream(), taskJars()).collect(joining(",")));
    } else if (settings.conf().containsKey(ForkFiles.LOCAL_DIRS)) {
      conf.set(
          ForkFiles.LOCAL_DIRS,
          new ForkFiles(scratch)
              .localDirs(settings).stream().map(Path::toString).collect(joining(",")));
    }
    return conf;
  }

  static boolean isEmbedded(String master) {
    return master.matches("local(\\[.*])?");
  }

  /** The jars whose classes run in tasks, or stand in the signatures of those that do. */
  private static Stream<String> taskJars() {
    return Stream.of(
            ContextConf.class, Refusal.class, Mix.class, CheckedBenchmark.class, SparkSetup.class)
        .map(ContextConf::jarOf);
  }

  private static String jarOf(Class<?> type) {
    try {
      return type.getProtectionDomain().getCodeSource().getLocation().toURI().toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}

package io.skewbench.spark.engine;

import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** What the user's jars and settings imply for a session's catalog. */
final class Catalogs {
  private static final String IMPLEMENTATION = "spark.sql.catalogImplementation";
  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final Pattern METASTORE =
      Pattern.compile(
          "spark\\.(hadoop\\.)?(hive\\.metastore\\.(uris|client\\.factory\\.class)|javax\\.jdo\\.option\\.ConnectionURL)");

  private Catalogs() {}

  static void complete(SparkConf conf, Set<String> userKeys, Path scratch) {
    boolean hasHive = UserJars.hasClass("org.apache.spark.sql.hive.HiveSessionStateBuilder");
    // Without Hive's jars, these may be meant for another catalog, such as Iceberg's.
    if (hasHive
        && (userKeys.stream().anyMatch(METASTORE.asMatchPredicate())
            || Thread.currentThread().getContextClassLoader().getResource("hive-site.xml")
                != null)) {
      conf.setIfMissing(IMPLEMENTATION, "hive");
    }
    if (hasHive) {
      // Derby would write its log into the current directory.
      System.setProperty("derby.stream.error.file", scratch.resolve("derby.log").toString());
    } else {
      // As in spark-shell, so that a cluster's defaults do not stop a job that reads only files.
      conf.remove(IMPLEMENTATION);
    }
    // Delta reads nothing without these two.
    if (UserJars.hasClass(UserJars.DELTA_EXTENSION)) {
      String extensions = conf.get(EXTENSIONS, "");
      if (!extensions.contains(UserJars.DELTA_EXTENSION)) {
        conf.set(
            EXTENSIONS, (extensions.isBlank() ? "" : extensions + ",") + UserJars.DELTA_EXTENSION);
      }
      conf.setIfMissing(
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
    }
  }
}

package io.skewbench.spark.internals;

import java.io.File;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.util.DependencyUtils;
import scala.Option;

/** The code by which spark-submit finds the jars of {@code --packages} and {@code --jars}. */
public final class Dependencies {
  private Dependencies() {}

  /** The local jars of {@code spark.jars.packages} and of all that they need. */
  public static List<String> packages(SparkConf conf) {
    return Scala.list(
        DependencyUtils.resolveMavenDependencies(
            true,
            conf.get("spark.jars.excludes", ""),
            conf.get("spark.jars.packages"),
            conf.get("spark.jars.repositories", null),
            conf.get("spark.jars.ivy", null),
            Option.apply(conf.get("spark.jars.ivySettings", null))));
  }

  /** The local URIs of a list of jars, globs and URLs. Remote jars are fetched into the folder. */
  public static List<String> local(String jars, SparkConf conf, File folder) {
    Configuration hadoop = SparkHadoopUtil.get().newConfiguration(conf);
    String found = DependencyUtils.resolveGlobPaths(jars, hadoop);
    return found.isEmpty()
        ? List.of()
        : List.of(DependencyUtils.downloadFileList(found, folder, conf, hadoop).split(","));
  }
}

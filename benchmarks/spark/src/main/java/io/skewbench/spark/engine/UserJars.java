package io.skewbench.spark.engine;

import io.skewbench.core.Refusal;
import io.skewbench.spark.internals.Dependencies;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * The user's jars and packages. As under spark-submit they are in the context class loader of the
 * threads that use Spark, where it looks for catalogs, extensions, formats and functions.
 */
public final class UserJars {
  public static final String DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";

  static final String JARS = "spark.jars";

  private static final String PACKAGES = "spark.jars.packages";
  private static final String DRIVER_PATH = "spark.driver.extraClassPath";

  private static @Nullable URLClassLoader loader;
  private static List<String> forExecutors = List.of();

  private UserJars() {}

  public static boolean hasClass(String name) {
    return Thread.currentThread()
            .getContextClassLoader()
            .getResource(name.replace('.', '/') + ".class")
        != null;
  }

  /** Finds the jars, once in a JVM, and gives this thread their classes. */
  static synchronized void load(Map<String, String> settings) {
    if (Stream.of(JARS, PACKAGES, DRIVER_PATH).noneMatch(settings::containsKey)) {
      return;
    }
    if (loader == null) {
      SparkConf conf = new SparkConf(false);
      settings.forEach(conf::set);
      List<String> packages = conf.get(PACKAGES, "").isBlank() ? List.of() : packages(conf);
      List<String> jars = words(conf.get(JARS, ""), ",").toList();
      forExecutors = Stream.concat(jars.stream(), packages.stream()).toList();
      loader =
          new URLClassLoader(
              Stream.of(
                      words(conf.get(DRIVER_PATH, ""), File.pathSeparator)
                          .flatMap(UserJars::classPathEntry),
                      jars.stream().flatMap(jar -> fetch(jar, conf)),
                      packages.stream().map(File::new))
                  .flatMap(files -> files)
                  .map(UserJars::url)
                  .toArray(URL[]::new),
              UserJars.class.getClassLoader());
    }
    Thread.currentThread().setContextClassLoader(loader);
  }

  static synchronized List<String> forExecutors() {
    return forExecutors;
  }

  private static List<String> packages(SparkConf conf) {
    try {
      return Dependencies.packages(conf);
    } catch (Exception e) {
      throw new Refusal(
          "cannot resolve --packages ("
              + cause(e)
              + "); check each GROUP:ARTIFACT:VERSION, or name your repository with spark.jars.ivySettings or spark.jars.repositories",
          e);
    }
  }

  private static Stream<File> fetch(String jar, SparkConf conf) {
    try {
      List<File> files =
          Dependencies.local(jar, conf, new File(System.getProperty("java.io.tmpdir"))).stream()
              .map(uri -> new File(URI.create(uri).getPath()))
              .toList();
      if (files.isEmpty()) {
        throw new FileNotFoundException("no such file");
      }
      for (File file : files) {
        new JarFile(file).close();
      }
      return files.stream();
    } catch (Exception e) {
      throw new Refusal(
          "cannot read the jar " + jar + " (" + cause(e) + "); check --jars and spark.jars", e);
    }
  }

  /** As for the JVM, an entry need not exist, and a star stands for a folder's jars. */
  private static Stream<File> classPathEntry(String entry) {
    File file = new File(entry).getAbsoluteFile();
    return file.getName().equals("*")
        ? Stream.ofNullable(file.getParentFile().listFiles((folder, name) -> name.endsWith(".jar")))
            .flatMap(Stream::of)
            .sorted()
        : Stream.of(file);
  }

  private static Stream<String> words(String list, String separator) {
    return Stream.of(list.split(separator)).map(String::strip).filter(word -> !word.isEmpty());
  }

  private static String cause(Exception failure) {
    return String.valueOf(ExceptionUtils.getRootCause(failure).getMessage())
        .lines()
        .findFirst()
        .orElse("");
  }

  private static URL url(File file) {
    try {
      return file.toURI().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}

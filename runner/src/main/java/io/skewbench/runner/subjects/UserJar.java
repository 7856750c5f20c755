package io.skewbench.runner.subjects;

import io.skewbench.core.Refusal;
import io.skewbench.runner.engines.Engine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * A jar of the user's: suites built against the harness, or plain JMH benchmarks.
 *
 * @param engine the one on whose class path its suites run; null for plain JMH
 * @param holdsJmh whether JMH itself is inside
 */
public record UserJar(Path path, @Nullable String engine, boolean holdsJmh) {
  private static final String SUITE = "Lio/skewbench/harness/suite/Suite;";

  /** The runner loads no engine, so it goes by the names that the jar's classes mention. */
  public static UserJar open(Path path) {
    try (JarFile zip = new JarFile(path.toFile())) {
      ZipEntry list = zip.getEntry("META-INF/BenchmarkList");
      Manifest manifest = zip.getManifest();
      if (list == null
          && manifest != null
          && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH)) {
        return new UserJar(path, null, false);
      } else if (list == null) {
        throw new Refusal(
            path
                + " lists no benchmarks; give a jar that holds JMH benchmarks or suites, compiled with jmh-generator-annprocess");
      }
      StringBuilder suites = new StringBuilder();
      // Each line of the list starts "JMH S LENGTH CLASS".
      for (String name :
          text(zip, list)
              .lines()
              .filter(line -> line.startsWith("JMH S "))
              .map(line -> line.split(" ")[3])
              .distinct()
              .toList()) {
        ZipEntry entry =
            zip.getEntry(
                name.replaceAll("(?<=\\b[A-Z]\\w{0,99})\\.", "\\$").replace('.', '/') + ".class");
        String code = entry == null ? "" : text(zip, entry);
        suites.append(code.contains(SUITE) ? code : "");
      }
      return new UserJar(
          path,
          suites.isEmpty()
              ? null
              : suites.indexOf("io/skewbench/hudi/") >= 0
                  ? "hudi"
                  : suites.indexOf("/flink/") >= 0 ? "flink" : Engine.SPARK,
          zip.getEntry("org/openjdk/jmh/Main.class") != null);
    } catch (IOException e) {
      throw new Refusal(
          path
              + " is not a readable jar; give a jar of suites or a JMH benchmarks.jar, or use 'compare' for result files",
          e);
    }
  }

  public boolean holdsSuites() {
    return engine != null;
  }

  private static String text(ZipFile zip, ZipEntry entry) throws IOException {
    return new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
  }
}

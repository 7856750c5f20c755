package io.skewbench.cli.gate;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds small, real JMH jars. The builds differ in one resource, which the benchmarks read. */
public final class JmhJars {
  private static final String SOURCE =
      """
      package demo;

      import org.openjdk.jmh.annotations.*;

      @State(Scope.Benchmark)
      @BenchmarkMode(Mode.AverageTime)
      @OutputTimeUnit(java.util.concurrent.TimeUnit.MILLISECONDS)
      public class Work {
        @Param({"a,b", "c"}) public String label;
        int cost;

        @Setup public void readCost() throws Exception {
          cost = Work.class.getResourceAsStream("/cost").read();
        }

        @Benchmark public void sleeps() throws Exception {
          Thread.sleep(20L * cost);
        }

        @Benchmark public void breaks() {
          if (cost > 1) throw new IllegalStateException("broken by " + System.getProperty("db.password"));
        }

        @Benchmark public void spawns() throws Exception {
          Process child = new ProcessBuilder("sleep", "600").start();
          java.nio.file.Files.writeString(java.nio.file.Path.of(label, "child-" + child.pid()), "");
          Thread.sleep(300);
        }

        @Benchmark public void hangs() {
          while (cost > 1) java.util.concurrent.locks.LockSupport.parkNanos(1000000);
        }
      }
      """;

  private final Path folder;
  private final Path classes;
  private final List<Path> jmh =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(entry -> entry.matches(".*(jmh-|jopt-simple|commons-math3)[^/]*\\.jar"))
          .map(entry -> Path.of(entry).toAbsolutePath())
          .toList();

  public JmhJars(Path folder) throws IOException {
    this.folder = folder;
    classes = Files.createDirectory(folder.resolve("classes"));
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-cp",
                jmh.stream().map(Path::toString).collect(joining(File.pathSeparator)),
                "-processor",
                "org.openjdk.jmh.generators.BenchmarkProcessor",
                "-d",
                classes.toString(),
                Files.writeString(folder.resolve("Work.java"), SOURCE).toString());
    if (status != 0) {
      throw new IOException("the benchmarks do not compile");
    }
  }

  /** Above a cost of 1, the work takes that many times as long, or throws or hangs. */
  public Path costing(int cost) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "org.openjdk.jmh.Main");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            jmh.stream().map(jar -> jar.toUri().toString()).collect(joining(" ")));
    Path jar = folder.resolve("cost-" + cost + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
        Files.copy(file, out);
      }
      out.putNextEntry(new JarEntry("cost"));
      out.write(cost);
    }
    return jar;
  }
}

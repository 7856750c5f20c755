package io.skewbench.harness.suite;

import io.skewbench.core.Refusal;
import io.skewbench.harness.fork.ThisFork;
import java.util.zip.ZipFile;
import org.openjdk.jmh.runner.BenchmarkList;

/** The fork that describes the suites in a user's jar, which is on its class path. */
public final class JarCatalog {
  private JarCatalog() {}

  public static void main(String[] args) {
    ThisFork.serve(
        String.class,
        jar -> {
          try (ZipFile zip = new ZipFile(jar)) {
            return Catalog.of(
                zip.getInputStream(zip.getEntry(BenchmarkList.BENCHMARK_LIST.substring(1))));
          } catch (LinkageError | ClassNotFoundException e) {
            throw new Refusal(
                "cannot load the suites of "
                    + jar
                    + " ("
                    + e
                    + "); build it against this skewbench, with its own libraries inside",
                e);
          }
        });
  }
}

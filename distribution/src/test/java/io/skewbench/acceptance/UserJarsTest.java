package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file system of the user's, whose three classes lie in a jar, a package and its dependency. */
class UserJarsTest {
  @TempDir Path folder;

  @Test
  void theDriverAndTasksSeeJarsAndPackages() throws IOException {
    publish("base", "", jar("Base", "org.apache.hadoop.fs.RawLocalFileSystem", ""));
    publish(
        "middle",
        "<dependencies><dependency>" + coordinates("base") + "</dependency></dependencies>",
        jar("Middle", "Base", ""));
    jar(
        "Mine",
        "Middle",
        "public java.net.URI getUri() { return java.net.URI.create(\"mine:///\"); }");
    Path table = Files.writeString(folder.resolve("t.csv"), "k\n7\n7\n7\n");
    assertThat(
            hotkeys("mine://" + table, "--jars", "Mine.jar", "--packages", "example:middle:1")
                .succeeded())
        .contains("\"count\" : 3");
  }

  @Test
  @Tag("extra")
  void whatCannotBeFoundIsNamed() throws IOException {
    assertThat(hotkeys("t", "--jars", "none.jar").refused()).contains("none.jar", "--jars");
    assertThat(hotkeys("t", "--packages", "example:none:1").refused())
        .contains("example#none", "--packages");
    assertThat(hotkeys("shop.orders").refused())
        .contains("shop.orders is no file here, and no table");
  }

  private Skewbench.Result hotkeys(String... more) throws IOException {
    Path ivy =
        Files.writeString(
            folder.resolve("ivy.xml"),
            "<ivysettings><settings defaultResolver='own'/><resolvers><ibiblio name='own' m2compatible='true' root='%s'/></resolvers></ivysettings>"
                .formatted(folder.resolve("repository").toUri()));
    Stream<String> usual =
        Stream.of(
            "hotkeys",
            "--key=k",
            "--format=json",
            "--conf=spark.hadoop.fs.mine.impl=Mine",
            "--conf=spark.jars.ivySettings=" + ivy,
            "--conf=spark.jars.ivy=" + folder.resolve("ivy"));
    return Skewbench.in(folder).run(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }

  private Path jar(String name, String parent, String body) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve(name + ".java"),
            "public class %s extends %s { %s }".formatted(name, parent, body));
    File[] hadoop =
        Skewbench.ROOT
            .resolve("target/lib/spark-4.3.0_2.13/jars")
            .toFile()
            .listFiles((jars, jar) -> jar.startsWith("hadoop-client-api"));
    Path jar = folder.resolve(name + ".jar");
    run("javac", "-cp", folder + File.pathSeparator + hadoop[0], source.toString());
    run("jar", "cf", jar.toString(), "-C", folder.toString(), name + ".class");
    return jar;
  }

  private void publish(String artifact, String dependencies, Path jar) throws IOException {
    Path release = Files.createDirectories(folder.resolve("repository/example/" + artifact + "/1"));
    Files.move(jar, release.resolve(artifact + "-1.jar"));
    Files.writeString(
        release.resolve(artifact + "-1.pom"),
        "<project><modelVersion>4.0.0</modelVersion>"
            + coordinates(artifact)
            + dependencies
            + "</project>");
  }

  private static String coordinates(String artifact) {
    return "<groupId>example</groupId><artifactId>"
        + artifact
        + "</artifactId><version>1</version>";
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}

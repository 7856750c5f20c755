package io.skewbench.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code sh} blocks, in order, in an empty directory. Sweeps are cut to the smoke
 * profile, and Maven, which is what runs this test, is passed over.
 */
@Tag("extra")
class ManualTest {
  private static final Pattern BLOCK =
      Pattern.compile("^```sh\\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");
  private static final String AT_SMOKE_SIZE =
      """
      #!/usr/bin/env bash
      case "${1:-sweep} $*" in
        *--profile*|*--help*) ;;
        sweep*|tune*|claims*) set -- "$@" --profile smoke ;;
      esac
      case "$1 $*" in
        *--out*|*--help*) ;;
        --profile*|sweep*|tune*|claims*) set -- "$@" --out "run-$$" ;;
      esac
      exec "$CHECKOUT/run.sh" "$@"
      """;

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Skewbench.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Skewbench.ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsCommandsRunAndItsLinksLeadSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);

    assertThat(
            Files.writeString(folder.resolve("run.sh"), AT_SMOKE_SIZE).toFile().setExecutable(true))
        .isTrue();
    for (String linked : List.of("target", "results", "docs")) {
      Files.createSymbolicLink(folder.resolve(linked), Skewbench.ROOT.resolve(linked));
    }
    String script =
        BLOCK
            .matcher(text)
            .results()
            .map(block -> block.group(1))
            .collect(joining("", "mvn() { :; }\n", ""));
    ProcessBuilder bash =
        Skewbench.in(folder)
            .with("CHECKOUT", Skewbench.ROOT.toString())
            .command()
            .command("bash", "-euxc", script);
    Skewbench.finish(bash).succeeded();
  }
}

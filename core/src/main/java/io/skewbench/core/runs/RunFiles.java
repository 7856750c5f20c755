package io.skewbench.core.runs;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The files of a run directory. */
public record RunFiles(Path folder) {

  public Path run() {
    return folder.resolve("run.json");
  }

  public Path jmhResult() {
    return folder.resolve("jmh-result.json");
  }

  public Path report() {
    return folder.resolve("report.html");
  }

  public Path engineLog() {
    return folder.resolve("engine.log");
  }

  public Run read() {
    if (!Files.isRegularFile(run())) {
      throw new Refusal(folder + " has no run.json; name a run directory or a JMH result file");
    }
    try {
      JsonNode tree = Json.MAPPER.readTree(run().toFile());
      int format = tree.path("formatVersion").asInt();
      if (format > Run.FORMAT_VERSION) {
        throw new Refusal(
            run()
                + " has format "
                + format
                + ", newer than this skewbench reads; upgrade skewbench");
      }
      if (format < 1) {
        throw new Refusal(
            run() + " is not a skewbench run; name a directory that sweep or tune wrote");
      }
      Run stored = Json.MAPPER.treeToValue(tree, Run.class);
      Optional<String> gap = Gaps.first("run", stored);
      if (gap.isPresent()) {
        throw damaged("it lacks '" + gap.get() + "'");
      }
      return stored;
    } catch (JacksonException e) {
      throw damaged(e.getOriginalMessage().lines().findFirst().orElse(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Refusal damaged(String how) {
    return new Refusal(run() + " is damaged (" + how + "); restore it or measure again");
  }
}

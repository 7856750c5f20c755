package io.skewbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A command run in this JVM. */
public record Invocation(int exitCode, String out, String err) {

  public static Invocation of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Invocation(exitCode, out.toString(), err.toString());
  }

  /** Fails the test unless the command ended with that code. */
  public JsonNode json(int expectedExitCode) throws IOException {
    assertThat(exitCode).as(out + err).isEqualTo(expectedExitCode);
    return Json.MAPPER.readTree(out);
  }

  /** Fails the test unless the input was refused in one line; gives that line. */
  public String refusal() {
    assertThat(exitCode).as(out + err).isEqualTo(2);
    assertThat(err).hasLineCount(1);
    return err;
  }
}

package io.skewbench.runner.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** A file that another process appends lines to. */
final class Tail {
  private final Path file;
  private long read;

  Tail(Path file) {
    this.file = file;
  }

  /** The whole lines since the last call. */
  List<String> lines() throws IOException {
    byte[] fresh;
    try (InputStream in = new FileInputStream(file.toFile())) {
      in.skipNBytes(read);
      fresh = in.readAllBytes();
    } catch (FileNotFoundException cleanedUp) {
      return List.of();
    }
    int whole = new String(fresh, StandardCharsets.ISO_8859_1).lastIndexOf('\n') + 1;
    read += whole;
    return new String(fresh, 0, whole, UTF_8).lines().toList();
  }
}

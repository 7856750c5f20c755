package io.skewbench.spark.scripts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Proof that a folder did not change. */
final class Hashes {
  private Hashes() {}

  /** Every file's content and every folder's presence. */
  static Map<Path, Long> of(Path folder) throws IOException {
    Map<Path, Long> hashes = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        CRC32C hash = new CRC32C();
        hash.update(Files.isDirectory(path) ? new byte[0] : Files.readAllBytes(path));
        hashes.put(path, hash.getValue());
      }
    }
    return hashes;
  }
}

package io.skewbench.core.forks;

import java.util.List;

/** Asks a fork to write generated tables, each into a folder of its name under {@code folder}. */
public record Generation(
    long rows, String keys, List<String> tables, int files, Format format, String folder) {

  public enum Format {
    parquet,
    csv
  }
}

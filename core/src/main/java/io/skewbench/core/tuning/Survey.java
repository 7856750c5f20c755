package io.skewbench.core.tuning;

import java.util.List;
import java.util.Map;

/**
 * Asks a fork to run the query and each candidate once, before anything is timed.
 *
 * @param tries the values to try for each setting, in every combination; with none, the fork
 *     chooses
 */
public record Survey(
    Map<String, String> tables,
    Candidate baseline,
    List<Candidate> rewrites,
    Map<String, List<String>> tries) {

  /**
   * What the survey found.
   *
   * @param tuning the candidates that are worth timing
   * @param wrong a sentence for each candidate whose answer differed
   * @param notes what was seen in the query's stages, and what was dropped
   */
  public record Result(Tuning tuning, List<String> wrong, List<String> notes) {}
}

package io.skewbench.core.tuning;

import java.util.List;
import java.util.Map;

/**
 * What the forks of {@code tune} measure.
 *
 * @param tables paths or URIs by table name
 * @param candidates the baseline first
 * @param rows in the query's answer
 */
public record Tuning(Map<String, String> tables, List<Candidate> candidates, long rows) {

  public Candidate candidate(String name) {
    return candidates.stream()
        .filter(candidate -> candidate.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}

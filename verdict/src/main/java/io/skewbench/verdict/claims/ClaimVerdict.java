package io.skewbench.verdict.claims;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A claim and what became of it.
 *
 * @param experiments the folders that hold its evidence
 * @param problem why it could not be measured, if so
 */
public record ClaimVerdict(
    int number,
    String claim,
    Standing verdict,
    List<Expectation> findings,
    List<String> experiments,
    @Nullable String problem) {

  /**
   * It holds if every finding does, and falls with any one; it is undecided unless its premises
   * were met.
   */
  public static ClaimVerdict of(
      int number, String claim, List<Expectation> findings, List<String> experiments) {
    Standing verdict =
        findings.stream()
                .anyMatch(finding -> finding.premise() && finding.verdict() != Standing.HOLDS)
            ? Standing.UNDECIDED
            : findings.stream()
                .map(Expectation::verdict)
                .max(Comparator.naturalOrder())
                .orElse(Standing.UNDECIDED);
    return new ClaimVerdict(number, claim, verdict, findings, experiments, null);
  }

  public static ClaimVerdict failed(
      int number, String claim, String problem, List<String> experiments) {
    return new ClaimVerdict(number, claim, Standing.UNDECIDED, List.of(), experiments, problem);
  }
}

package io.skewbench.views.claims;

import io.skewbench.core.runs.Machine;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.claims.ClaimVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The verdicts, with the machine and the versions that they are true of. */
public record ClaimTable(
    Profile profile, Machine machine, Map<String, String> versions, List<ClaimVerdict> claims) {

  public String text() {
    return document().text();
  }

  public String markdown() {
    return document().markdown();
  }

  private Document document() {
    return new Document(
        "claims",
        scope(),
        claims.stream()
            .<Block>map(
                claim ->
                    new Block.Items(
                        claim.number() + ". " + claim.claim() + " => " + claim.verdict().words(),
                        claim.evidence(),
                        true))
            .toList(),
        List.of());
  }

  private String scope() {
    return String.format(
        Locale.ROOT,
        "Profile %s on %s, %d cores; %s. %s",
        profile,
        machine.cpu(),
        machine.cores(),
        versions.entrySet().stream()
            .map(version -> version.getKey() + " " + version.getValue())
            .collect(Collectors.joining(", ")),
        profile == Profile.smoke
            ? "A smoke run has tiny data and judges no time."
            : "A time has a confidence interval over forks; a count without a range never varied.");
  }
}

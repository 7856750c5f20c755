package io.skewbench.views.claims;

import io.skewbench.core.runs.Machine;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.claims.ClaimVerdict;
import io.skewbench.views.document.Markdown;
import io.skewbench.views.document.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The verdicts, with the machine and the versions that they are true of. */
public record ClaimTable(
    Profile profile, Machine machine, Map<String, String> versions, List<ClaimVerdict> claims) {

  public String text() {
    StringBuilder text = new StringBuilder();
    for (ClaimVerdict claim : claims) {
      text.append(String.format(Locale.ROOT, "%2d. %s\n", claim.number(), claim.claim()));
      claim
          .evidence()
          .forEach(line -> text.append("    ").append(TextTable.printable(line)).append('\n'));
      text.append("    => ").append(claim.verdict().words()).append("\n\n");
    }
    return text + TextTable.printable(scope()) + "\n";
  }

  public String markdown() {
    StringBuilder table =
        new StringBuilder("| # | Claim | Measured | Verdict |\n|---|---|---|---|\n");
    for (ClaimVerdict claim : claims) {
      table.append(
          String.format(
              Locale.ROOT,
              "| %d | %s | %s | **%s** |\n",
              claim.number(),
              Markdown.text(claim.claim()),
              claim.evidence().stream().map(Markdown::text).collect(Collectors.joining("<br>")),
              claim.verdict().words()));
    }
    return table + "\n" + Markdown.text(scope()) + "\n";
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

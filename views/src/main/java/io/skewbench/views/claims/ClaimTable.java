package io.skewbench.views.claims;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.claims.ClaimVerdict;
import io.skewbench.verdict.claims.Expectation;
import io.skewbench.verdict.claims.Observation;
import io.skewbench.verdict.claims.Standing;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Percent;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
    String headline =
        Stream.of(
                tally("Follow", Standing.HOLDS, "held here"),
                tally("Drop", Standing.DOES_NOT_HOLD, "did not hold here"),
                tally("Keep an open mind on", Standing.UNDECIDED, "could not be settled here"))
            .filter(sentence -> !sentence.isEmpty())
            .collect(joining(" "));
    return new Document(
        "claims",
        headline,
        Stream.concat(
                claims.stream().map(ClaimTable::callout), Stream.of(new Block.Paragraph(scope())))
            .toList(),
        List.of());
  }

  private String tally(String action, Standing standing, String because) {
    List<String> numbers =
        claims.stream()
            .filter(claim -> claim.verdict() == standing)
            .map(claim -> "" + claim.number())
            .toList();
    return numbers.isEmpty()
        ? ""
        : "%s %s %s, which %s."
            .formatted(
                action,
                numbers.size() == 1 ? "claim" : "claims",
                String.join(", ", numbers),
                because);
  }

  private static Block callout(ClaimVerdict claim) {
    Tone tone =
        switch (claim.verdict()) {
          case HOLDS -> Tone.GOOD;
          case UNDECIDED -> Tone.UNSURE;
          case DOES_NOT_HOLD -> Tone.BAD;
        };
    return new Block.Callout(
        tone,
        "Claim " + claim.number() + (tone == Tone.UNSURE ? " is " : " ") + claim.verdict().words(),
        claim.claim() + ".",
        List.of(
            claim.problem() != null
                ? new Block.Paragraph("The experiment failed: " + claim.problem())
                : new Block.Table(
                    List.of("what", "measured", "the claim"),
                    claim.findings().stream().map(ClaimTable::row).toList())));
  }

  private static List<String> row(Expectation finding) {
    String standing =
        switch (finding.verdict()) {
          case HOLDS -> "yes";
          case UNDECIDED -> "unsure";
          case DOES_NOT_HOLD -> "no";
        };
    return List.of(
        finding.measurement().what(),
        measured(finding.measurement()),
        (finding.premise() ? "assumes " : "says ") + expected(finding) + ": " + standing);
  }

  private static String measured(Observation found) {
    Double estimate = found.estimate();
    if (estimate == null) {
      return "not measured";
    }
    double low = requireNonNullElse(found.low(), estimate);
    double high = requireNonNullElse(found.high(), estimate);
    Unit unit = found.unit();
    return found.relative()
        ? Percent.LEVEL.of(estimate, low, high)
        : unit.format(estimate)
            + (low == high ? "" : " (" + unit.format(low) + " to " + unit.format(high) + ")");
  }

  private static String expected(Expectation finding) {
    Double least = finding.least();
    Double most = finding.most();
    if (!finding.measurement().relative()) {
      return finding.expected();
    } else if (least != null && most != null) {
      return Percent.LEVEL.range(least, most) + (most < 1 ? " lower" : least > 1 ? " higher" : "");
    }
    double limit = least != null ? least : requireNonNull(most);
    return limit == 1
        ? (least != null ? "no lower" : "no higher")
        : ((limit > 1) == (least != null) ? "at least " : "at most ") + Percent.LEVEL.of(limit);
  }

  private String scope() {
    return "Profile %s on %s, %s; %s. %s"
        .formatted(
            profile,
            machine.cpu(),
            Words.count(machine.cores(), "core"),
            Words.versions(versions),
            profile == Profile.smoke
                ? "A smoke run has tiny data and judges no time."
                : "A time's range allows for noise, and all of it must fit the claim; a count without a range never varied.");
  }
}

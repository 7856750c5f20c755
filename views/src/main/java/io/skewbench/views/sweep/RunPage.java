package io.skewbench.views.sweep;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.Run;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The page of a sweep or a tuning run. */
public final class RunPage {
  private RunPage() {}

  public static Document of(Run run) {
    List<SuiteVerdict> verdicts = SuiteVerdict.of(run);
    List<Block> opening = new ArrayList<>();
    if (run.partial()) {
      opening.add(
          new Block.Warning(
              "Partial run: " + Objects.requireNonNullElse(run.problem(), "it stopped early")));
    }
    String headline = open(run, verdicts, opening);
    List<Document.Section> sections = new ArrayList<>();
    verdicts.forEach(verdict -> sections.add(SuiteSection.of(run, verdict)));
    if (!verdicts.isEmpty()) {
      sections.add(Provenance.checks(verdicts));
    }
    sections.add(Provenance.run(run));
    return new Document(
        run.suites().stream().map(SuiteSpec::name).collect(joining(", ")),
        headline,
        opening,
        sections);
  }

  /** Gives the headline, and adds what follows it to the opening. */
  private static String open(Run run, List<SuiteVerdict> verdicts, List<Block> opening) {
    Run.Conclusion conclusion = run.conclusion();
    if (conclusion != null) {
      opening.addAll(Paste.settings(conclusion.conf()));
      conclusion.details().forEach(detail -> opening.add(new Block.Paragraph(detail)));
      return Words.capital(conclusion.sentence());
    } else if (verdicts.isEmpty()) {
      return "No variant was measured.";
    } else if (run.profile() == Profile.smoke) {
      opening.add(
          new Block.Warning(
              "A smoke run only checks; its times mean nothing. Use --profile quick for a verdict."));
      return Words.count(run.variants().size(), "variant") + " ran and passed every check.";
    }
    if (run.variants().stream().anyMatch(variant -> variant.forks(Metric.WALL_TIME).size() < 2)) {
      opening.add(
          new Block.Paragraph("The ratios below are estimates only. Use --forks 3 or more."));
      return "One fork gives no interval, and so no verdict.";
    }
    List<Answer> answers =
        verdicts.stream().flatMap(verdict -> Answer.of(verdict).stream()).toList();
    if (answers.isEmpty()) {
      return "No variant could be compared with a baseline.";
    } else if (answers.size() == 1) {
      opening.addAll(answers.get(0).detail());
      return answers.get(0).sentence();
    }
    answers.forEach(answer -> opening.add(answer.finding()));
    long gains = answers.stream().filter(answer -> answer.tone() == Tone.GOOD).count();
    return gains == 0
        ? "Nothing surely beats the baseline in any of " + answers.size() + " scenarios."
        : "A change surely beats the baseline in "
            + gains
            + " of "
            + answers.size()
            + " scenarios.";
  }
}

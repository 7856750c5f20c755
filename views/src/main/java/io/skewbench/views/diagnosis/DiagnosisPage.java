package io.skewbench.views.diagnosis;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.StageSummary;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.StageDiagnosis;
import io.skewbench.views.charts.Figure;
import io.skewbench.views.charts.Named;
import io.skewbench.views.charts.TaskCharts;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The page of {@code diagnose}. */
public final class DiagnosisPage {
  private static final int MOST_ROWS = 200;

  private DiagnosisPage() {}

  public static Document of(Diagnosis diagnosis) {
    List<Diagnosis.Ranked> ranked = diagnosis.ranked();
    List<Block> opening = new ArrayList<>();
    diagnosis.notes().forEach(note -> opening.add(new Block.Warning(note)));
    List<Document.Section> sections = new ArrayList<>();
    if (!ranked.isEmpty()) {
      opening.addAll(detail(ranked.get(0).finding()));
      sections.add(findings(ranked));
    }
    if (diagnosis.next() != null) {
      opening.add(new Block.Code("Run next", diagnosis.next()));
    }
    sections.add(stages(diagnosis));
    return new Document(diagnosis.application(), headline(diagnosis, ranked), opening, sections);
  }

  private static String headline(Diagnosis diagnosis, List<Diagnosis.Ranked> ranked) {
    return ranked.isEmpty()
        ? "Nothing to fix in "
            + Words.count(diagnosis.stages().size(), "stage")
            + (diagnosis.complete() ? "." : " so far.")
        : ranked.get(0).stage().title() + ": " + cost(ranked.get(0).finding());
  }

  private static String cost(Finding finding) {
    return finding.kind().words()
        + ", at a projected cost of "
        + Unit.MILLIS.format((double) finding.costMillis())
        + ".";
  }

  private static List<Block> detail(Finding finding) {
    List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(finding.message())));
    if (!finding.advice().isEmpty()) {
      blocks.add(new Block.Paragraph(finding.advice()));
    }
    if (finding.aqe() != null) {
      blocks.addAll(Paste.settings(finding.aqe().settings()));
    }
    return blocks;
  }

  /** Stage by stage, in the order of each one's costliest finding. */
  private static Document.Section findings(List<Diagnosis.Ranked> ranked) {
    List<Block> blocks = new ArrayList<>();
    for (StageDiagnosis stage :
        ranked.stream().map(Diagnosis.Ranked::stage).distinct().limit(MOST_ROWS).toList()) {
      blocks.add(new Block.Heading(stage.title() + ": " + stage.name()));
      for (Finding finding : stage.findings()) {
        boolean opensThePage = ranked.get(0).equals(new Diagnosis.Ranked(stage, finding));
        blocks.add(
            new Block.Callout(
                Tone.BAD,
                "",
                Words.capital(cost(finding)),
                opensThePage ? List.of() : detail(finding)));
      }
      StageSummary summary = stage.summary();
      if (summary != null) {
        blocks.add(percentiles(stage, summary));
      }
    }
    return new Document.Section(
        "Findings",
        Words.count(ranked.size(), "finding")
            + ", the costliest first. A cost is how much sooner the stage would end on the same slots without it.",
        blocks);
  }

  private static Block percentiles(StageDiagnosis stage, StageSummary summary) {
    String caption = "Over " + Words.count(stage.tasks(), "successful task") + ".";
    List<Figure> figures = new ArrayList<>();
    figures.add(
        TaskCharts.percentiles(
            "Task time by percentile",
            caption,
            Unit.MILLIS,
            List.of(new Named<>("task time", summary.taskMillis()))));
    if (summary.totalReadBytes() > 0) {
      figures.add(
          TaskCharts.percentiles(
              "Shuffle read by percentile",
              caption,
              Unit.BYTES,
              List.of(new Named<>("read", summary.readBytes()))));
    }
    return new Block.Figures(figures);
  }

  private static Document.Section stages(Diagnosis diagnosis) {
    List<List<String>> rows =
        diagnosis.stages().stream()
            .sorted(Comparator.comparingLong(StageDiagnosis::durationMillis).reversed())
            .limit(MOST_ROWS)
            .map(
                stage ->
                    List.of(
                        stage.title() + ": " + stage.name(),
                        stage.status(),
                        Unit.MILLIS.format((double) stage.durationMillis()),
                        Unit.COUNT.format(stage.tasks()),
                        Unit.COUNT.format(stage.failedTasks()),
                        Unit.BYTES.format((double) stage.shuffleReadBytes()),
                        Unit.BYTES.format((double) stage.shuffleWriteBytes()),
                        Unit.BYTES.format((double) stage.spillBytes())))
            .toList();
    return new Document.Section(
        "Stages",
        "Spark "
            + diagnosis.sparkVersion()
            + " ran "
            + Words.count(diagnosis.stages().size(), "stage")
            + " in "
            + Unit.MILLIS.format((double) diagnosis.durationMillis())
            + (rows.size() < diagnosis.stages().size()
                ? "; these are the " + rows.size() + " longest."
                : "."),
        List.of(
            new Block.Table(
                List.of(
                    "Longest first",
                    "status",
                    "time",
                    "tasks",
                    "failed",
                    "shuffle read",
                    "shuffle write",
                    "spilled"),
                rows)));
  }
}

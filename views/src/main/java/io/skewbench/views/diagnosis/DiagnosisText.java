package io.skewbench.views.diagnosis;

import static io.skewbench.core.metrics.Unit.BYTES;
import static io.skewbench.core.metrics.Unit.MILLIS;
import static java.util.stream.Collectors.joining;

import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.StageDiagnosis;
import io.skewbench.views.document.Markdown;
import io.skewbench.views.document.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A diagnosis for a terminal, or as Markdown. */
public final class DiagnosisText {
  private static final int MOST_FINDINGS = 10;
  private static final Pattern LINE = Pattern.compile("(\\S.{0,95}|\\S+)(?: +|$)");

  private DiagnosisText() {}

  public static String plain(Diagnosis diagnosis) {
    StringBuilder text = new StringBuilder(wrapped(headline(diagnosis), ""));
    diagnosis.notes().forEach(note -> text.append(wrapped(note, "")));
    List<Diagnosis.Ranked> ranked = diagnosis.ranked();
    for (int rank = 0; rank < Math.min(MOST_FINDINGS, ranked.size()); rank++) {
      text.append('\n').append(wrapped(title(rank, ranked.get(rank)), ""));
      paragraphs(ranked.get(rank)).forEach(paragraph -> text.append(wrapped(paragraph, "   ")));
    }
    text.append('\n').append(wrapped(closing(diagnosis, ranked.size()), ""));
    if (diagnosis.next() != null) {
      text.append("Next: ").append(TextTable.printable(diagnosis.next())).append('\n');
    }
    return text.toString();
  }

  public static String markdown(Diagnosis diagnosis) {
    List<String> blocks =
        new ArrayList<>(List.of("## Diagnosis of " + Markdown.text(headline(diagnosis))));
    diagnosis.notes().forEach(note -> blocks.add("> " + Markdown.text(note)));
    List<Diagnosis.Ranked> ranked = diagnosis.ranked();
    for (int rank = 0; rank < Math.min(MOST_FINDINGS, ranked.size()); rank++) {
      blocks.add("### " + Markdown.text(title(rank, ranked.get(rank))));
      paragraphs(ranked.get(rank)).forEach(paragraph -> blocks.add(Markdown.text(paragraph)));
    }
    blocks.add(closing(diagnosis, ranked.size()));
    if (diagnosis.next() != null) {
      // Indented, since a column's name could close a fence.
      blocks.add("Next:\n\n    " + TextTable.printable(diagnosis.next()));
    }
    return String.join("\n\n", blocks) + "\n";
  }

  private static String headline(Diagnosis diagnosis) {
    return "%s: %s%s, %d %s"
        .formatted(
            diagnosis.application().isEmpty() ? "Unnamed application" : diagnosis.application(),
            diagnosis.sparkVersion().isEmpty() ? "" : "Spark " + diagnosis.sparkVersion() + ", ",
            MILLIS.format((double) diagnosis.durationMillis()),
            diagnosis.stages().size(),
            diagnosis.stages().size() == 1 ? "stage" : "stages");
  }

  private static String title(int rank, Diagnosis.Ranked ranked) {
    return "%d. %s: %s, cost about %s of the stage's %s"
        .formatted(
            rank + 1,
            ranked.stage().title(),
            ranked.finding().kind().words(),
            MILLIS.format((double) ranked.finding().costMillis()),
            MILLIS.format((double) ranked.stage().durationMillis()));
  }

  private static List<String> paragraphs(Diagnosis.Ranked ranked) {
    StageDiagnosis stage = ranked.stage();
    String about =
        "At %s: shuffle read %s, write %s%s."
            .formatted(
                stage.name(),
                BYTES.format((double) stage.shuffleReadBytes()),
                BYTES.format((double) stage.shuffleWriteBytes()),
                stage.failedTasks() + stage.killedTasks() == 0
                    ? ""
                    : "; %d tasks failed and %d were killed"
                        .formatted(stage.failedTasks(), stage.killedTasks()));
    return Stream.of(about, ranked.finding().message(), ranked.finding().advice())
        .filter(paragraph -> !paragraph.isEmpty())
        .toList();
  }

  private static String closing(Diagnosis diagnosis, int findings) {
    if (findings == 0) {
      return diagnosis.notes().isEmpty()
          ? "There is nothing to fix: no stage lost time that matters to its data or its disks."
          : "There is nothing to fix in the tasks that the log shows finishing.";
    }
    return (findings > MOST_FINDINGS
            ? "%d cheaper findings are in --format json. ".formatted(findings - MOST_FINDINGS)
            : "")
        + "Costs are projections of the logged tasks onto the slots that each stage had.";
  }

  private static String wrapped(String paragraph, String indent) {
    return LINE.matcher(TextTable.printable(paragraph))
        .results()
        .map(line -> indent + line.group(1) + "\n")
        .collect(joining());
  }
}

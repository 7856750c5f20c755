package io.skewbench.cli.diagnose;

import com.fasterxml.jackson.core.JsonGenerator;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.views.diagnosis.DiagnosisJson;
import io.skewbench.views.diagnosis.DiagnosisPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diagnose",
    header = "What is wrong in a Spark job, in which statement, and what cures it?",
    footer = {
      "",
      "Examples:",
      "  skewbench diagnose /var/log/spark/eventlog_v2_app-20270102-0007",
      "  skewbench diagnose application_1798_0042.lz4 --format markdown --report diagnosis.html",
      "  skewbench diagnose eventLogs-app-20270102-0007.zip --slots 200 --format json"
    })
public final class DiagnoseCommand extends Subcommand {
  private static final int MOST_SLOTS = 100_000;

  enum Format {
    TEXT,
    MARKDOWN,
    JSON
  }

  @Parameters(
      paramLabel = "EVENTLOG",
      description =
          "A log file, plain or compressed; a folder of rolled parts; or a zip of either.")
  private Path eventLog;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), markdown or json.")
  private Format format = Format.TEXT;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write an HTML page. Only an earlier report is replaced.")
  private @Nullable Path report;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "Project each finding and the whole job onto N tasks at a time.")
  private @Nullable Integer slots;

  @Override
  public Integer call() throws IOException {
    Diagnosis diagnosis = diagnose();
    if (report != null) {
      DiagnosisPage.of(diagnosis).write(report);
      err().println("Report: " + report);
    }
    switch (format) {
      case TEXT -> out().print(DiagnosisPage.of(diagnosis).text());
      case MARKDOWN -> out().print(DiagnosisPage.of(diagnosis).markdown());
      case JSON -> {
        // Streamed, since a long-lived application has a great many stages.
        Json.MAPPER
            .writerWithDefaultPrettyPrinter()
            .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .writeValue(out(), DiagnosisJson.of(diagnosis));
        out().println();
      }
    }
    return 0;
  }

  private Diagnosis diagnose() {
    if (slots != null && (slots < 1 || slots > MOST_SLOTS)) {
      throw new Refusal(
          "--slots must be from 1 to " + MOST_SLOTS + "; give the cluster's executor cores");
    }
    try {
      return Diagnoser.diagnose(
          EventLog.at(eventLog), slots == null ? OptionalInt.empty() : OptionalInt.of(slots));
    } catch (OutOfMemoryError e) {
      throw new Refusal(
          "the log has more tasks in one query than fit in memory; allow more, as with SKEWBENCH_OPTS=-Xmx4g",
          e);
    }
  }
}

package io.skewbench.cli.diagnose;

import com.fasterxml.jackson.core.JsonGenerator;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.views.diagnosis.DiagnosisPage;
import io.skewbench.views.diagnosis.DiagnosisText;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diagnose",
    header = "Which stage of a Spark job is slow, and why did AQE not help?",
    footer = {
      "",
      "Examples:",
      "  skewbench diagnose /var/log/spark/eventlog_v2_app-20270102-0007",
      "  skewbench diagnose application_1798_0042.lz4 --format markdown --report diagnosis.html",
      "  skewbench diagnose eventLogs-app-20270102-0007.zip --format json"
    })
public final class DiagnoseCommand extends Subcommand {
  enum Format {
    TEXT,
    MARKDOWN,
    JSON
  }

  @Parameters(
      paramLabel = "EVENTLOG",
      description = "A log file, plain or compressed; a rolling directory; or a zip of either.")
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

  @Override
  public Integer call() throws IOException {
    Diagnosis diagnosis = diagnose();
    if (report != null) {
      DiagnosisPage.of(diagnosis).write(report);
      err().println("Report: " + report);
    }
    switch (format) {
      case TEXT -> out().print(DiagnosisText.plain(diagnosis));
      case MARKDOWN -> out().print(DiagnosisText.markdown(diagnosis));
      case JSON -> {
        // Streamed, since a long-lived application has a great many stages.
        Json.MAPPER
            .writerWithDefaultPrettyPrinter()
            .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .writeValue(out(), diagnosis);
        out().println();
      }
    }
    return 0;
  }

  private Diagnosis diagnose() {
    try {
      return Diagnoser.diagnose(eventLog);
    } catch (OutOfMemoryError e) {
      throw new Refusal(
          "the log has more tasks in one query than fit in memory; allow more, as with SKEWBENCH_OPTS=-Xmx4g",
          e);
    }
  }
}

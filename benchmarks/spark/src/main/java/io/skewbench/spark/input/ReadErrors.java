package io.skewbench.spark.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.univocity.parsers.common.TextParsingException;
import io.skewbench.core.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds bad input among the causes of a failed Spark job. */
final class ReadErrors {
  static final String OPEN_QUOTE = "a quote that seems not to be closed, before ";

  static final String PARTLY_MISSING = "lacks the column ";

  private static final int LONGEST_QUOTE = 160;
  private static final Pattern UNREADABLE =
      Pattern.compile(
          "FAILED_READ_FILE|CANNOT_READ_FILE_FOOTER|Could not read footer|is not a Parquet file"
              + "|Malformed ORC|Encountered error while reading file|cannot be converted");

  private ReadErrors() {}

  /** Empty if the failure is not the input's fault. */
  static Optional<Refusal> explain(String path, Throwable failure) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    for (int depth = causes.size() - 1; depth >= 0; depth--) {
      Optional<String> reason = reason(causes.get(depth), failure);
      if (reason.isPresent()) {
        return Optional.of(new Refusal(path + " " + reason.get()));
      }
    }
    return Optional.empty();
  }

  /** The first line of the deepest cause. */
  static String rootCause(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return shorten(Objects.requireNonNullElse(root.getMessage(), root.toString()));
  }

  static String shorten(String text) {
    String line = text.strip().lines().findFirst().orElse("");
    return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
  }

  private static Optional<String> reason(Throwable cause, Throwable failure) {
    String message = String.valueOf(cause.getMessage());
    String reason = null;
    if (cause instanceof TextParsingException) {
      reason =
          "has a stray or unclosed quote, or a field over 1 MiB ("
              + shorten(message)
              + "); mend that row";
    } else if (cause instanceof JsonProcessingException json) {
      reason =
          "is not JSON Lines ("
              + shorten(json.getOriginalMessage())
              + "); write one whole object a line, as jq -c does";
    } else if (message.contains(OPEN_QUOTE)) {
      reason = "has " + shorten(message.substring(message.indexOf(OPEN_QUOTE))) + "; close it";
    } else if (message.contains(PARTLY_MISSING)) {
      reason =
          message
              .substring(message.indexOf(PARTLY_MISSING))
              .replaceFirst("(?s)(\n| SQLSTATE).*", "");
    } else if (message.contains("Malformed CSV record")) {
      reason =
          "has a row with more or fewer fields than the header ("
              + shorten(message.replaceAll("\\[\\w+] | SQLSTATE.*", ""))
              + "); mend or remove it";
    } else if (message.contains("CSV header")) {
      reason = "holds files with different headers; give a glob that matches one table's files";
    } else if (message.contains("Malformed records are detected")) {
      reason = "has a malformed row (" + rootCause(failure) + "); mend or remove it";
    } else if (UNREADABLE.matcher(message).find()) {
      reason =
          "holds a file that is damaged or unlike the others ("
              + rootCause(failure)
              + "); replace it, or give a glob that leaves it out";
    }
    return Optional.ofNullable(reason);
  }
}

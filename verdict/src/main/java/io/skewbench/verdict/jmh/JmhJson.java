package io.skewbench.verdict.jmh;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads JMH's JSON an entry at a time, so that only what is kept takes memory. */
final class JmhJson {
  private static final ObjectReader ENTRY =
      Json.MAPPER.readerFor(JmhResult.class).with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

  private JmhJson() {}

  static List<JmhResult> read(Path file, Reader text) throws IOException {
    List<JmhResult> results = new ArrayList<>();
    JsonParser parser = ENTRY.createParser(text);
    try {
      // Files joined with cat hold one list after another.
      while (parser.nextToken() != null) {
        expect(file, parser, JsonToken.START_ARRAY, "a list of results");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          expect(file, parser, JsonToken.START_OBJECT, "a benchmark's result");
          results.add(ENTRY.readValue(parser));
        }
      }
      return results;
    } catch (JacksonException e) {
      throw new Refusal(place(file, parser) + ": " + cause(e), e);
    }
  }

  private static void expect(Path file, JsonParser parser, JsonToken token, String what) {
    if (parser.currentToken() != token) {
      throw new Refusal(
          place(file, parser)
              + ": expected "
              + what
              + "; give a file that JMH wrote with -rf json");
    }
  }

  private static String place(Path file, JsonParser parser) {
    JsonLocation at = parser.currentLocation();
    return file + ", line " + at.getLineNr() + ", column " + at.getColumnNr();
  }

  private static String cause(JacksonException problem) {
    Throwable root = problem;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof JsonEOFException
        || String.valueOf(root.getMessage()).startsWith("Unexpected end-of-input")) {
      return "the file ends in the middle of a result; it is truncated, so copy or measure it again";
    }
    String cause = "this is not valid JSON";
    if (root instanceof StreamConstraintsException) {
      cause = "a value is too long or too deeply nested";
    } else if (root instanceof IllegalArgumentException) {
      cause = String.valueOf(root.getMessage());
    } else if (root instanceof JsonMappingException || root instanceof NullPointerException) {
      cause = "'" + field(problem) + "' holds the wrong kind of value";
    }
    return cause + "; give a file that JMH wrote with -rf json";
  }

  private static String field(JacksonException problem) {
    return problem instanceof JsonMappingException mapping
        ? mapping.getPath().stream()
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .collect(joining("."))
        : "a field";
  }
}

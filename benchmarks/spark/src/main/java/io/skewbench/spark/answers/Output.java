package io.skewbench.spark.answers;

import io.skewbench.core.answers.Difference;
import io.skewbench.spark.internals.sql.Promise;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One part of an answer: a query's result, or a table or folder that was written. */
public final class Output {
  private final String name;
  private final Promise promise;
  private final Function<Promise, Fingerprint> fingerprint;

  private final OptionalLong rows;

  private Output(
      String name, Promise promise, OptionalLong rows, Function<Promise, Fingerprint> fingerprint) {
    this.rows = rows;
    this.name = name;
    this.promise = promise;
    this.fingerprint = fingerprint;
  }

  /** Rows that lie in files, and are read only when they are judged. */
  public static Output stored(String name, Dataset<Row> rows, Promise promise) {
    return new Output(name, promise, OptionalLong.empty(), asked -> Fingerprint.take(rows, asked));
  }

  /**
   * Runs the query now, and keeps what this reference will ask about its rows; with none, what a
   * reference needs.
   */
  public static Output made(
      String name, Dataset<Row> query, Promise promise, Optional<Reference> reference) {
    Promise asked =
        reference
            .flatMap(each -> each.promise(name))
            .filter(expected -> columnsDiffer(name, expected, promise).isEmpty())
            .orElse(promise);
    Fingerprint taken = Fingerprint.take(query, asked);
    return new Output(
        name,
        promise,
        OptionalLong.of(taken.rows()),
        wanted -> {
          if (!wanted.equals(asked)) {
            throw new IllegalStateException(name + " was not made for this reference");
          }
          return taken;
        });
  }

  /** The first difference in the number, names or kinds of the columns. */
  static Optional<Difference> columnsDiffer(String output, Promise expected, Promise found) {
    if (expected.fields().size() != found.fields().size()) {
      return Optional.of(
          new Difference.ColumnCount(output, expected.fields().size(), found.fields().size()));
    }
    for (int column = 0; column < expected.fields().size(); column++) {
      Promise.Field one = expected.fields().get(column);
      Promise.Field other = found.fields().get(column);
      if (one.named() && !one.name().equalsIgnoreCase(other.name())) {
        return Optional.of(new Difference.ColumnName(output, one.name(), other.name()));
      } else if (!one.kind().equals(other.kind())) {
        return Optional.of(new Difference.ColumnType(output, one.name(), one.kind(), other.kind()));
      }
    }
    return Optional.empty();
  }

  /** Known only for an output that was made here. */
  public OptionalLong rows() {
    return rows;
  }

  String name() {
    return name;
  }

  Promise promise() {
    return promise;
  }

  Fingerprint fingerprint(Promise asked) {
    return fingerprint.apply(asked);
  }
}

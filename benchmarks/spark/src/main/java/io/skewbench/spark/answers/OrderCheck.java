package io.skewbench.spark.answers;

import static org.apache.spark.sql.functions.col;

import io.skewbench.core.answers.Difference;
import io.skewbench.core.answers.Examples;
import io.skewbench.core.answers.Judgement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Compares the order of two answers that have the same rows. Wherever the reference and its probes
 * have passed the same rows, no tie is open, and the candidate must have passed them too.
 */
final class OrderCheck {
  private final String output;
  private final KeptRows kept;
  private final Optional<Leeway> leeway;
  private final List<Integer> columns;
  private final List<Integer> floating;

  OrderCheck(String output, KeptRows kept, Optional<Leeway> leeway) {
    this.output = output;
    this.kept = kept;
    this.leeway = leeway;
    columns =
        kept.promise().orderColumns().stream()
            .filter(column -> leeway.filter(each -> each.leavesOut(column)).isEmpty())
            .toList();
    floating = columns.stream().filter(column -> kept.field(column).floating()).toList();
  }

  /** One answer, and the sums over its rows since the last place where no tie was open. */
  private final class Cursor {
    private final Dataset<Row> rows;
    private final Iterator<Row> rest;
    private final double[] totals = new double[floating.size()];
    private final double[] sizes = new double[floating.size()];
    private long steady;
    private long exact;
    private long start;
    private boolean open;

    Cursor(Dataset<Row> all) {
      rows = leeway.map(each -> each.promised(all)).orElse(all);
      Stream<Column> hashes =
          Stream.of(
              col(KeptRows.PLACE),
              KeptRows.hash(columns, kept::steady),
              KeptRows.hash(columns, kept::exact));
      rest =
          rows.select(
                  Stream.concat(hashes, floating.stream().map(kept::total)).toArray(Column[]::new))
              .orderBy(KeptRows.PLACE)
              .toLocalIterator();
    }

    void advance() {
      Row row = rest.next();
      if (!open) {
        start = row.getLong(0);
        steady = 0;
        exact = 0;
        Arrays.fill(totals, 0);
        Arrays.fill(sizes, 0);
        open = true;
      }
      steady += row.getLong(1);
      exact += row.getLong(2);
      for (int at = 0; at < totals.length; at++) {
        totals[at] += row.getDouble(3 + at);
        sizes[at] += Math.abs(row.getDouble(3 + at));
      }
    }

    List<List<String>> texts() {
      return RowCheck.texts(rows.where(col(KeptRows.PLACE).geq(start)).orderBy(KeptRows.PLACE));
    }
  }

  /** Empty if the order is right. */
  Optional<Judgement> wrong(Dataset<Row> expected, Dataset<Row> found) {
    Cursor reference = new Cursor(expected);
    Cursor candidate = new Cursor(found);
    Cursor low = leeway.map(each -> new Cursor(each.low())).orElse(reference);
    Cursor high = leeway.map(each -> new Cursor(each.high())).orElse(reference);
    List<Cursor> cursors = Stream.of(reference, candidate, low, high).distinct().toList();
    long first = 1;
    for (long row = 1; reference.rest.hasNext(); row++) {
      cursors.forEach(Cursor::advance);
      if (low.steady == reference.steady && high.steady == reference.steady) {
        if (candidate.exact != reference.exact || !near(reference, candidate, low, high)) {
          return Optional.of(
              Judgement.wrong(
                  new Difference.Order(output, first),
                  new Examples(
                      kept.names(kept.columns(field -> true)),
                      reference.texts(),
                      candidate.texts())));
        }
        cursors.forEach(cursor -> cursor.open = false);
        first = row + 1;
      }
    }
    return Optional.empty();
  }

  private boolean near(Cursor reference, Cursor candidate, Cursor low, Cursor high) {
    for (int at = 0; at < floating.size(); at++) {
      double slack =
          reference.sizes[at] * kept.rounding(floating.get(at))
              + Math.abs(high.totals[at] - low.totals[at]);
      if (Math.abs(reference.totals[at] - candidate.totals[at]) > slack) {
        return false;
      }
    }
    return true;
  }
}

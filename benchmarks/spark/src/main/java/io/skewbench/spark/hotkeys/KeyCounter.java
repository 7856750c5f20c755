package io.skewbench.spark.hotkeys;

import io.skewbench.core.forks.Settings;
import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.input.UserTable;
import io.skewbench.spark.internals.RowBytes;
import io.skewbench.spark.internals.TableScan;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Answers a {@link KeyScan} with one pass: a sketch for each task, then their merge. */
public final class KeyCounter {
  /** Counts are exact up to three quarters of this many distinct keys. */
  private static final int SMALLEST_SKETCH = 1 << 15;

  /** The error is at most 3.5 rows in a sketch's size, so this keeps it under half a fair share. */
  private static final int SLOTS_PER_KEY = 8;

  /** The most sketches that the driver or one task holds at once. */
  private static final int FAN_IN = 64;

  /** Longer batches repeat each key more often, and repeats are nearly free. */
  private static final String BATCH_ROWS = "spark.sql.parquet.columnarReaderBatchSize";

  private KeyCounter() {}

  public static void main(String[] args) {
    ThisFork.serve(KeyScan.class, scan -> count(SparkEngine.session(), scan));
  }

  public static KeyCounts count(SparkSession spark, KeyScan scan) {
    if (!spark.sparkContext().getConf().contains(BATCH_ROWS)) {
      spark.conf().set(BATCH_ROWS, 1 << 15);
    }
    Dataset<Row> table =
        UserTable.glance(
            spark, scan.path(), schema -> new KeyColumns(schema).hasAll(scan.columns()));
    List<KeyColumns.Key> columns =
        scan.columns().stream().map(new KeyColumns(table.schema())::named).toList();
    Dataset<Row> keys =
        table.select(columns.stream().map(KeyColumns.Key::grouped).toArray(Column[]::new));
    List<String> names = columns.stream().map(KeyColumns.Key::name).toList();
    return UserTable.reading(scan.path(), () -> count(keys, names, scan, table));
  }

  /**
   * Counts all columns of any rows as one key, and lists each key above a partition's fair share.
   */
  public static KeyCounts count(Dataset<Row> keys, int partitions, double fraction) {
    List<String> names = List.of(keys.columns());
    return count(
        keys,
        names,
        new KeyScan("", names, KeyScan.DEFAULT_TOP, partitions, fraction, Settings.DEFAULT_SEED),
        keys);
  }

  private static KeyCounts count(
      Dataset<Row> keys, List<String> names, KeyScan scan, Dataset<Row> table) {
    int wanted = SLOTS_PER_KEY * Math.max(scan.partitions(), scan.top());
    int size = Math.max(SMALLEST_SKETCH, Integer.highestOneBit(wanted - 1) << 1);
    Frequent all =
        merge(new Task(keys.schema(), size, scan.fraction(), scan.seed()).over(keys), size);

    List<Frequent.Entry> entries = all.entries();
    entries.sort(
        Comparator.comparingLong(Frequent.Entry::count)
            .reversed()
            .thenComparing(Frequent.Entry::key));
    long fairShare = all.counted / scan.partitions();
    long aboveFairShare = entries.stream().filter(e -> e.count() + all.error > fairShare).count();
    int listed = (int) Math.min(entries.size(), Math.max(scan.top(), aboveFairShare));
    RowBytes encoding = new RowBytes(keys.schema());
    String zone = keys.sparkSession().conf().get("spark.sql.session.timeZone");
    return new KeyCounts(
        names,
        all.rows,
        all.counted,
        TableScan.fileBytes(table).orElse(all.rows * table.schema().defaultSize()),
        all.error,
        all.error + (listed < entries.size() ? entries.get(listed).count() : 0),
        all.pairs.pairs(scan.fraction()),
        entries.subList(0, listed).stream()
            .map(e -> new KeyCounts.Entry(encoding.text(e.key().bytes(), zone), e.count()))
            .toList());
  }

  /** Unlike {@code treeReduce}, this merges in a fixed order, so that a seed repeats its result. */
  private static Frequent merge(JavaRDD<Frequent> parts, int size) {
    JavaRDD<Frequent> level = parts;
    while (level.getNumPartitions() > FAN_IN) {
      level =
          level
              .groupBy(part -> part.part / FAN_IN, (level.getNumPartitions() - 1) / FAN_IN + 1)
              .map(group -> Frequent.merge(group._1(), group._2(), size));
    }
    return Frequent.merge(0, level.collect(), size);
  }

  private record Task(StructType schema, int size, double fraction, long seed)
      implements Serializable {

    JavaRDD<Frequent> over(Dataset<Row> keys) {
      return TableScan.batches(keys)
          .map(batches -> sketch(batches, PartCounter::addBatch))
          .orElseGet(() -> sketch(TableScan.rows(keys), PartCounter::addRow));
    }

    private <T> JavaRDD<Frequent> sketch(JavaRDD<T> input, VoidFunction2<PartCounter, T> add) {
      return input.mapPartitionsWithIndex(
          (part, items) -> {
            PartCounter counter =
                new PartCounter(
                    part, RowSketch.of(schema, size), new RowSampler(fraction, seed, part));
            while (items.hasNext()) {
              add.call(counter, items.next());
            }
            return List.of(counter.result()).iterator();
          },
          false);
    }
  }
}

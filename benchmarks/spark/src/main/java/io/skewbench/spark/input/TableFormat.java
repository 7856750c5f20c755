package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import io.skewbench.spark.engine.UserJars;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Table formats whose folders keep replaced and deleted rows, which a plain read would count. */
enum TableFormat {
  DELTA("Delta", "_delta_log"),
  ICEBERG("Iceberg", "metadata"),
  HUDI("Hudi", ".hoodie");

  private static final String ICEBERG_CATALOG = "spark.sql.catalog.default_iceberg";
  private static final Pattern HIVE_TRANSACTION =
      Pattern.compile("(base|(delete_)?delta)_\\d{7,}(_\\w+)?");

  private final String label;
  private final String marker;

  TableFormat(String label, String marker) {
    this.label = label;
    this.marker = marker;
  }

  /** The format of which this is a table's top folder. */
  static Optional<TableFormat> of(FileSystem fs, Path folder) {
    return Stream.of(values()).filter(format -> format.owns(fs, folder)).findFirst();
  }

  /** Refuses paths that lie inside such a table. */
  static void refuseParts(FileSystem fs, List<Path> paths) {
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      for (Path part = path;
          part.getParent() != null && seen.add(part.getParent());
          part = part.getParent()) {
        for (TableFormat format : values()) {
          // Any folder may have a neighbour called metadata.
          if ((format != ICEBERG || part.getName().equals("data"))
              && format.owns(fs, part.getParent())) {
            throw format.notPlain(part.getParent());
          }
        }
      }
    }
  }

  /** Refuses a folder that is met while listing plain files, if it is such a table. */
  static void refuseFolder(FileSystem fs, Path folder, FileStatus[] children) {
    for (FileStatus child : children) {
      String name = child.getPath().getName();
      if (child.isDirectory() && HIVE_TRANSACTION.matcher(name).matches()) {
        throw new Refusal(
            folder
                + " is a transactional Hive table, whose files include replaced rows; export it as Parquet or ORC");
      }
      for (TableFormat format : values()) {
        if (name.equals(format.marker) && format.owns(fs, folder)) {
          throw format.notPlain(folder);
        }
      }
    }
  }

  /** The table's current snapshot, by the format's own reader. */
  Dataset<Row> read(SparkSession spark, FileSystem fs, Path folder) throws IOException {
    if (this == HUDI
        || (this == ICEBERG && !fs.exists(new Path(folder, "metadata/version-hint.text")))) {
      throw new Refusal(
          "%s holds a table of %s, of which only its catalog knows the current rows; give the table's name, with --jars and the catalog's settings"
              .formatted(folder, label));
    }
    if (!UserJars.hasClass(
        this == DELTA ? UserJars.DELTA_EXTENSION : "org.apache.iceberg.spark.SparkCatalog")) {
      throw new Refusal(
          "%s holds a table of %s, whose files include replaced rows; add %<s's jars for your Spark with --jars or --packages"
              .formatted(folder, label));
    }
    if (this == ICEBERG && spark.conf().getOption(ICEBERG_CATALOG).isEmpty()) {
      // Iceberg reads a path through this catalog, and would otherwise make it one that needs Hive.
      spark.conf().set(ICEBERG_CATALOG, "org.apache.iceberg.spark.SparkCatalog");
      spark.conf().set(ICEBERG_CATALOG + ".type", "hadoop");
      spark.conf().set(ICEBERG_CATALOG + ".warehouse", folder.toString());
    }
    return spark.read().format(label.toLowerCase(Locale.ROOT)).load(folder.toString());
  }

  private Refusal notPlain(Path table) {
    return new Refusal(
        "%s holds a table of %s, whose files include replaced rows; give that whole folder or the table's name, with %<s's jars"
            .formatted(table, label));
  }

  private boolean owns(FileSystem fs, Path folder) {
    Path own = new Path(folder, marker);
    try {
      return fs.getFileStatus(own).isDirectory()
          && (this != ICEBERG
              || fs.listStatus(own, file -> file.getName().contains(".metadata.json")).length > 0);
    } catch (IOException absentOrNotOurs) {
      return false;
    }
  }
}

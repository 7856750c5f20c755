package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Every data file under a path, and how to make Spark read them all. Left to itself it skips, in
 * silence, subfolders that are not partitions and files that lie beside partitions.
 *
 * @param roots the file or folder that was named, or what a glob matched
 * @param nested whether there are subfolders that are not partitions
 */
record TableFiles(
    Configuration hadoop,
    List<Path> roots,
    List<FileStatus> files,
    boolean nested,
    List<String> partitionColumns) {

  static TableFiles find(String pathOrUri, Configuration hadoop) throws IOException {
    Path path = new Path(pathOrUri);
    FileSystem fs = path.getFileSystem(hadoop);
    // A name such as "orders [2].csv" means that file, though Spark would take it for a glob.
    boolean literal = fs.exists(path);
    FileStatus[] matches =
        literal ? new FileStatus[] {fs.getFileStatus(path)} : fs.globStatus(path);
    if (matches == null || matches.length == 0) {
      throw new Refusal(pathOrUri + " does not exist; check the path");
    }
    if (literal && matches[0].isFile() && hidden(matches[0])) {
      throw new Refusal(pathOrUri + " starts with _ or a dot, so Spark skips it; rename it");
    }
    List<FileStatus> roots =
        Stream.of(matches).filter(match -> literal || !hidden(match)).sorted().toList();
    List<Path> paths = roots.stream().map(FileStatus::getPath).toList();
    TableFormat.refuseParts(fs, paths);
    Walk walk = new Walk(fs);
    for (FileStatus root : roots) {
      walk.visit(root, List.of(), false);
    }
    return walk.result(pathOrUri, hadoop, paths);
  }

  FileStatus first() {
    return files.get(0);
  }

  /** Whether a single file was named. */
  boolean alone() {
    return roots.equals(List.of(first().getPath()));
  }

  DataFrameReader reader(SparkSession spark) {
    return spark.read().option("recursiveFileLookup", nested);
  }

  /** The roots as Spark's reader wants them: it takes each for a glob. */
  String[] paths() {
    return roots.stream()
        .map(root -> root.toString().replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0"))
        .toArray(String[]::new);
  }

  private static boolean hidden(FileStatus entry) {
    String name = entry.getPath().getName();
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }

  private static final class Walk {
    private final FileSystem fs;
    private final List<FileStatus> files = new ArrayList<>();
    private final Map<List<String>, Path> firstByColumns = new LinkedHashMap<>();
    private @Nullable Path inPlainFolder;

    Walk(FileSystem fs) {
      this.fs = fs;
    }

    void visit(FileStatus entry, List<String> columns, boolean plainAbove) throws IOException {
      if (entry.isDirectory()) {
        FileStatus[] children = fs.listStatus(entry.getPath());
        Arrays.sort(children);
        TableFormat.refuseFolder(fs, entry.getPath(), children);
        for (FileStatus child : Stream.of(children).filter(each -> !hidden(each)).toList()) {
          String[] name = child.getPath().getName().split("=", 2);
          if (child.isDirectory() && name.length == 2) {
            visit(child, Stream.concat(columns.stream(), Stream.of(name[0])).toList(), plainAbove);
          } else {
            visit(child, columns, plainAbove || child.isDirectory());
          }
        }
      } else if (entry.getLen() > 0) {
        files.add(entry);
        firstByColumns.putIfAbsent(columns, entry.getPath());
        inPlainFolder = plainAbove ? entry.getPath() : inPlainFolder;
      }
    }

    TableFiles result(String named, Configuration hadoop, List<Path> roots) {
      if (files.isEmpty()) {
        throw new Refusal(named + " is empty; give a file or folder that has rows");
      }
      List<Path> unlike = List.copyOf(firstByColumns.values());
      if (unlike.size() > 1) {
        throw new Refusal(
            "%s is not partitioned alike throughout: compare %s with %s; move one, or give a glob that matches one kind"
                .formatted(named, unlike.get(0), unlike.get(1)));
      }
      List<String> columns = firstByColumns.keySet().iterator().next();
      if (inPlainFolder != null && !columns.isEmpty()) {
        throw new Refusal(
            "%s mixes COLUMN=VALUE folders with others, as in %s; name the partitioned folder itself, or give a glob that matches the files"
                .formatted(named, inPlainFolder));
      }
      return new TableFiles(hadoop, roots, files, inPlainFolder != null, columns);
    }
  }
}

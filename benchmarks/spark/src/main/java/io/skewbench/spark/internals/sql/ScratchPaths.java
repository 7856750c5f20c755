package io.skewbench.spark.internals.sql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;

/**
 * Which scratch folder stands in for which of the user's. All paths that it returns are qualified
 * URIs.
 */
final class ScratchPaths {
  private final String root;
  private final Configuration hadoop;
  private final FileSystem home;
  private final Map<String, String> standIns = new LinkedHashMap<>();
  private int made;

  ScratchPaths(String root, Configuration hadoop) {
    this.root = root;
    this.hadoop = hadoop;
    try {
      home = FileSystem.get(hadoop);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String of(InsertIntoDir write) {
    return new Path(write.storage().locationUri().get()).toString();
  }

  static String lastName(String path) {
    return path.contains("/") ? new Path(path).getName() : path;
  }

  static boolean inside(String path, String folder) {
    return (path + "/").startsWith(folder + "/");
  }

  /** A new, empty folder. It ends in this name, by which plans and findings call a write. */
  String fresh(String name) {
    Path folder = new Path(root, made++ + "/" + name.replaceAll("^[^a-zA-Z0-9]|[^\\w-]|^$", "-"));
    try {
      folder.getFileSystem(hadoop).mkdirs(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return folder.toString();
  }

  /** Where writes to this path go from now on. */
  String redirect(String path) {
    return standIn(path)
        .orElseGet(
            () -> standIns.computeIfAbsent(qualified(path), first -> fresh(lastName(first))));
  }

  void redirect(String path, String scratch) {
    standIns.put(qualified(path), scratch);
  }

  /** Where to read this path, if the script has written to it or to a folder above it. */
  Optional<String> standIn(String path) {
    String uri = qualified(path);
    return isScratch(uri)
        ? Optional.of(uri)
        : standIns.entrySet().stream()
            .filter(entry -> inside(uri, entry.getKey()))
            .findFirst()
            .map(entry -> entry.getValue() + uri.substring(entry.getKey().length()));
  }

  /** A folder that the script has written to, and that reading the user's own path would miss. */
  Optional<String> missedBy(String path) {
    String uri = qualified(path);
    return standIns.keySet().stream()
        .filter(folder -> !isScratch(uri) && (inside(uri, folder) || inside(folder, uri)))
        .findFirst();
  }

  boolean isScratch(String path) {
    return inside(qualified(path), root);
  }

  boolean exists(String path) {
    try {
      return new Path(path).getFileSystem(hadoop).exists(new Path(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The SQL with each {@code format.`path`} turned to its stand-in. Views are kept as text, so this
   * is done to the text.
   */
  String redirectReads(String sql) {
    StringBuilder redirected = new StringBuilder();
    int copied = 0;
    for (Lexemes.Span word : Lexemes.of(sql)) {
      String text = sql.substring(word.start(), word.end());
      Optional<String> standIn =
          sql.startsWith(".`", word.start() - 1) && text.contains("/") && !standIns.isEmpty()
              ? standIn(text.substring(1, text.length() - 1).replace("``", "`"))
              : Optional.empty();
      if (standIn.isPresent()) {
        redirected
            .append(sql, copied, word.start())
            .append('`')
            .append(standIn.get().replace("`", "``"))
            .append('`');
        copied = word.end();
      }
    }
    return redirected.append(sql.substring(copied)).toString();
  }

  /** Without asking the path's own file system, which may be out of reach. */
  private String qualified(String path) {
    return new Path(path).makeQualified(home.getUri(), home.getWorkingDirectory()).toString();
  }
}

package io.skewbench.spark.internals.sql;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;

/** A table's name in full, as the session resolves it now. */
record TableName(CatalogPlugin catalog, Identifier identifier) {
  private static final String SESSION_CATALOG = "spark_catalog";

  static TableName of(SparkSession session, List<String> parts) {
    ResolvedIdentifier name =
        (ResolvedIdentifier)
            session
                .sessionState()
                .analyzer()
                .execute(new UnresolvedIdentifier(Cases.seq(parts), false));
    return new TableName(name.catalog(), name.identifier());
  }

  /** Whether it is {@code format.`path`}. */
  static boolean isPath(List<String> parts) {
    return parts.get(parts.size() - 1).contains("/");
  }

  boolean inSessionCatalog() {
    return catalog.name().equals(SESSION_CATALOG);
  }

  boolean isPath() {
    return isPath(parts());
  }

  List<String> parts() {
    return Stream.of(
            Stream.of(catalog.name()),
            Stream.of(identifier.namespace()),
            Stream.of(identifier.name()))
        .flatMap(part -> part)
        .toList();
  }

  String sql() {
    return parts().stream()
        .skip(isPath() ? 1 : 0)
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(Collectors.joining("."));
  }

  /** As short as is unambiguous. */
  String brief() {
    return String.join(".", parts())
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^" + SESSION_CATALOG + "\\.(default\\.)?", "");
  }

  boolean exists() {
    return ((TableCatalog) catalog).tableExists(identifier);
  }

  Table load() {
    try {
      return ((TableCatalog) catalog).loadTable(identifier);
    } catch (NoSuchTableException e) {
      throw Cases.rethrow(e);
    }
  }

  /** Makes the table, with another's columns and partitioning. */
  void createLike(Table other, Map<String, String> properties) {
    try {
      ((TableCatalog) catalog)
          .createTable(identifier, other.columns(), other.partitioning(), properties);
    } catch (AnalysisException e) {
      throw Cases.rethrow(e);
    }
  }

  Optional<String> location() {
    Table table = load();
    return table instanceof V1Table plain
        ? Cases.optional(plain.v1Table().storage().locationUri())
            .map(uri -> new org.apache.hadoop.fs.Path(uri).toString())
        : Optional.ofNullable(table.properties().get(TableCatalog.PROP_LOCATION));
  }

  Format format() {
    Table table = load();
    String provider = table.properties().getOrDefault(TableCatalog.PROP_PROVIDER, "a view");
    return provider.equalsIgnoreCase("hive") && table instanceof V1Table hive
        ? Format.hive(hive.v1Table().storage())
        : Format.of(provider);
  }
}

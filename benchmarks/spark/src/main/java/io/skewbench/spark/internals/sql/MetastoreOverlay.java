package io.skewbench.spark.internals.sql;

import io.skewbench.core.Refusal;
import io.skewbench.spark.internals.Driver;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogFunction;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.jspecify.annotations.Nullable;

/**
 * Stands between one session and the metastore. Tables that it has taken over live in memory; for
 * all others, only questions get through, so no statement can change the metastore.
 */
final class MetastoreOverlay implements InvocationHandler {
  private static final Pattern QUESTION =
      Pattern.compile("(get|list).*|.*Exists|toString|hashCode|equals");

  private final SessionCatalog catalog;
  private final ExternalCatalog stored;
  private final ExternalCatalog own;
  private final ScratchPaths paths;
  private final Set<String> ownTables = new HashSet<>();
  private final Set<String> ownDatabases = new HashSet<>();

  private MetastoreOverlay(SparkSession session, ScratchPaths paths) {
    this.paths = paths;
    catalog = session.sessionState().catalog();
    stored = catalog.externalCatalog();
    own = new InMemoryCatalog(session.sparkContext().getConf(), Driver.hadoopConf(session));
  }

  static MetastoreOverlay install(SparkSession session, ScratchPaths paths) {
    MetastoreOverlay overlay = new MetastoreOverlay(session, paths);
    Cases.overwrite(
        overlay.catalog,
        "externalCatalog",
        new Unwrapping(
            (ExternalCatalog)
                Proxy.newProxyInstance(
                    ExternalCatalog.class.getClassLoader(),
                    new Class<?>[] {ExternalCatalog.class},
                    overlay)));
    return overlay;
  }

  /**
   * A proxy wraps the checked exceptions that Scala does not declare, but Spark expects those that
   * say "not found".
   */
  private static final class Unwrapping extends ExternalCatalogWithListener {
    Unwrapping(ExternalCatalog proxy) {
      super(proxy);
    }

    @Override
    public CatalogDatabase getDatabase(String database) {
      return unwrapped(() -> super.getDatabase(database));
    }

    @Override
    public CatalogTable getTable(String database, String table) {
      return unwrapped(() -> super.getTable(database, table));
    }

    @Override
    public CatalogFunction getFunction(String database, String function) {
      return unwrapped(() -> super.getFunction(database, function));
    }

    private static <T> T unwrapped(Supplier<T> question) {
      try {
        return question.get();
      } catch (UndeclaredThrowableException e) {
        throw Cases.rethrow(e.getUndeclaredThrowable());
      }
    }
  }

  void createDatabase(String name) {
    if (!stored.databaseExists(name)) {
      ownDatabases.add(mirror(name));
    }
  }

  /** From now on the table does not exist, until it is created again, in memory. */
  void takeOver(String database, String table) {
    String mirrored = mirror(database);
    ownTables.add(key(database, table));
    if (own.tableExists(mirrored, table.toLowerCase(Locale.ROOT))) {
      // It was given a location, so its files stay.
      own.dropTable(mirrored, table.toLowerCase(Locale.ROOT), true, false);
    }
    catalog.invalidateAllCachedTables();
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    } else if (arguments != null && isOwn(method, arguments)) {
      return Cases.forward(own, method, arguments);
    } else if (QUESTION.matcher(method.getName()).matches()) {
      return Cases.forward(stored, method, arguments);
    }
    throw new Refusal(
        "it would change your metastore ("
            + method.getName()
            + "); remove it from the copy that you tune");
  }

  private boolean isOwn(Method method, Object[] arguments) {
    if (arguments[0] instanceof CatalogTable table) {
      return ownTables.contains(key(table.database(), table.identifier().table()));
    }
    return arguments[0] instanceof String database
        && (ownDatabases.contains(database)
            || (arguments.length > 1
                && arguments[1] instanceof String table
                && !method.getName().matches("(?i).*function.*")
                && ownTables.contains(key(database, table))));
  }

  private String mirror(String database) {
    String name = database.toLowerCase(Locale.ROOT);
    if (!own.databaseExists(name)) {
      own.createDatabase(
          new CatalogDatabase(
              name,
              "",
              new org.apache.hadoop.fs.Path(paths.fresh(name)).toUri(),
              Cases.map(Map.of())),
          true);
    }
    return name;
  }

  private static String key(String database, String table) {
    return (database + "." + table).toLowerCase(Locale.ROOT);
  }
}

package io.skewbench.core.stages;

import io.skewbench.core.secrets.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operator that decides how a stage's data falls on its tasks.
 *
 * @param node its name in the plan; empty if there is no plan
 * @param columns its key, named as in the table if the plan leads back to one
 * @param tables those that its rows come from, the key's own first
 * @param path the files of the table that has the key, if the plan names them in full
 */
public record Site(
    Operator operator,
    String node,
    List<String> columns,
    List<String> tables,
    @Nullable String path) {
  public static final Site UNKNOWN = new Site(Operator.OTHER, "", List.of(), List.of(), null);

  public Site scrubbed(Secrets secrets) {
    String safe = path == null ? null : secrets.scrub(path);
    return new Site(
        operator,
        secrets.scrub(node),
        columns.stream().map(secrets::scrub).toList(),
        tables.stream().map(secrets::scrub).toList(),
        safe == null || safe.contains(Secrets.REDACTED) ? null : safe);
  }
}

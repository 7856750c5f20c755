package io.skewbench.spark.rewrites.groups;

import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.SetSize;
import java.util.List;
import java.util.Optional;

/**
 * The size of a collected set becomes a distinct count, which Spark shuffles by the counted value
 * too.
 */
record DistinctCount(Select select, List<SetSize> sizes) implements Rewrite {
  @Override
  public RewriteKind kind() {
    return RewriteKind.DISTINCT_COUNT;
  }

  @Override
  public Optional<Edits> edits() {
    Edits edits =
        new Edits(select.node())
            .explain(
                select.node(),
                "One task would collect a hot key's values, so they are counted instead.");
    sizes.forEach(size -> edits.replace(size.size(), size.asCount(select)));
    select.pinNames(edits, sizes.stream().map(SetSize::size).toList());
    return Optional.of(edits);
  }
}

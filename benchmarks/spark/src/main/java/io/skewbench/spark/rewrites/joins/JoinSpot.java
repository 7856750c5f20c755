package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.OperatorKind;
import io.skewbench.spark.rewrites.query.FromClause;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Spot;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The join of one relation to those before it. */
public record JoinSpot(Select select, int index) implements Spot {
  public static Stream<Spot> in(Select select) {
    return IntStream.range(1, select.from().links().size())
        .mapToObj(index -> new JoinSpot(select, index));
  }

  @Override
  public OperatorKind kind() {
    return OperatorKind.JOIN;
  }

  @Override
  public Syntax anchor() {
    FromClause.Link link = select.from().links().get(index);
    return Optional.ofNullable(link.join())
        .flatMap(join -> join.word("JOIN"))
        .orElse(link.relation());
  }

  @Override
  public List<Syntax> keyText() {
    return select.from().links().get(index).criteria().or(select::where).stream().toList();
  }

  @Override
  public boolean isSkewed() {
    select.analysed();
    return load().filter(load -> !load.hot().isEmpty() || !load.nulls().isEmpty()).isPresent();
  }

  private Optional<JoinLoad> load() {
    return EquiJoin.of(select, index).map(JoinLoad::of);
  }

  @Override
  public List<Rewrite> rewrites() {
    JoinLoad load = load().orElseThrow();
    load.join().requirePlainChain();
    // Joining apart repeats the joins before this one, which doubles the text with each in a chain.
    return !select.probes().analyse("SELECT * FROM " + load.join().left().text()).joins()
        ? List.of(
            new NullKeysApart(load),
            new HotKeysApart(load),
            new NullKeysSpread(load),
            new SaltedJoin(load))
        : List.of(
            new NullKeysSpread(load),
            new SaltedJoin(load),
            new NullKeysApart(load),
            new HotKeysApart(load));
  }
}

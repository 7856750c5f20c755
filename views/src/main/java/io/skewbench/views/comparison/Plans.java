package io.skewbench.views.comparison;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.footprints.Footprint;
import io.skewbench.core.footprints.PlanChange;
import io.skewbench.core.footprints.StagePair;
import io.skewbench.core.footprints.StatementPair;
import io.skewbench.core.metrics.Unit;
import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.views.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How two event logs' statements differ: their plans in words, and their stages side by side. */
final class Plans {
  private static final int MOST_STATEMENTS = 30;
  private static final int MOST_CHANGES = 8;
  private static final List<String> HEADINGS =
      List.of(
          "stage (BASE -> HEAD)",
          "tasks",
          "rows read",
          "rows shuffled",
          "bytes shuffled",
          "largest task's share",
          "spilled");

  private Plans() {}

  /** The statements in the order of the lines. The stages of one that passed are on a page only. */
  static List<Block> of(Comparison comparison, List<Line> lines) {
    Map<String, StatementPair> byName = byName(comparison);
    List<Block> blocks = new ArrayList<>();
    for (BenchmarkVerdict verdict :
        lines.stream()
            .map(Line::benchmark)
            .filter(each -> byName.containsKey(each.id().benchmark()))
            .distinct()
            .limit(MOST_STATEMENTS)
            .toList()) {
      StatementPair statement = requireNonNull(byName.get(verdict.id().benchmark()));
      boolean failed = comparison.policy().failsOn(verdict.verdict());
      List<Block> detail = new ArrayList<>(List.of(new Block.Heading(statement.name())));
      if (!statement.changes().isEmpty()) {
        detail.add(new Block.Items("In HEAD's plan", changes(statement), true));
      }
      Block stages =
          new Block.Table(HEADINGS, statement.stages().stream().map(Plans::row).toList());
      detail.add(failed ? stages : new Block.OnPage(List.of(stages)));
      blocks.addAll(
          failed || !statement.changes().isEmpty() ? detail : List.of(new Block.OnPage(detail)));
    }
    return blocks;
  }

  static Map<String, StatementPair> byName(Comparison comparison) {
    return comparison.statements().stream()
        .collect(Collectors.toMap(StatementPair::name, statement -> statement));
  }

  static List<String> changes(StatementPair statement) {
    return statement.changes().stream().limit(MOST_CHANGES).map(Plans::words).toList();
  }

  private static String words(PlanChange change) {
    String on = change.subject().isEmpty() ? "" : " on " + change.subject();
    boolean added = change.added();
    return switch (change.feature()) {
      case ADAPTIVE -> added ? "AQE is on" : "AQE is off";
      case SHUFFLED_JOIN, BROADCAST -> "a join" + on + (added ? " was added" : " is gone");
      case JOIN_METHOD ->
          "the join"
              + on
              + (added ? " broadcasts instead of shuffling" : " shuffles instead of broadcasting");
      case SPLIT ->
          (added ? "AQE now splits" : "AQE no longer splits") + " the skewed partitions" + on;
      case FILTER -> added ? "a filter" + on + " was added" : "the filter" + on + " is gone";
      case SHUFFLE -> added ? "a shuffle" + on + " was added" : "a shuffle" + on + " is gone";
      case COLUMN ->
          "the column " + change.subject() + (added ? " is now read" : " is no longer read");
      case OPERATOR -> change.subject() + (added ? " was added" : " is gone");
    };
  }

  private static List<String> row(StagePair stage) {
    BiFunction<Unit, ToLongFunction<Footprint>, String> count =
        (unit, quantity) -> both(stage, side -> unit.format((double) quantity.applyAsLong(side)));
    return List.of(
        String.join(", ", stage.operators())
            + (stage.base() == null
                ? " (only in HEAD)"
                : stage.head() == null ? " (only in BASE)" : ""),
        count.apply(Unit.COUNT, Footprint::tasks),
        count.apply(Unit.COUNT, side -> side.inputRows() + side.fetchedRows()),
        count.apply(Unit.COUNT, Footprint::shuffleRows),
        count.apply(Unit.BYTES, Footprint::shuffleBytes),
        both(
            stage,
            side -> side.fetchedRows() == 0 ? "-" : Math.round(100 * side.largestShare()) + "%"),
        count.apply(Unit.BYTES, Footprint::spillBytes));
  }

  private static String both(StagePair stage, Function<Footprint, String> figure) {
    return Stream.of(stage.base(), stage.head())
        .filter(Objects::nonNull)
        .map(figure)
        .distinct()
        .collect(Collectors.joining(" -> "));
  }
}

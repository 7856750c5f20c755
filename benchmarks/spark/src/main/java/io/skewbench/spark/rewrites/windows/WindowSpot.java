package io.skewbench.spark.rewrites.windows;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.core.rewrites.OperatorKind;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.HotValues;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Spot;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions of one SELECT that share a partitioning and an order. */
public final class WindowSpot implements Spot {
  private final Select select;
  private final List<WindowCall> calls;

  private WindowSpot(Select select, List<WindowCall> calls) {
    this.select = select;
    this.calls = calls;
  }

  /** Whole partitions come first, since their rewrite leaves an input that can be read twice. */
  public static Stream<Spot> in(Select select) {
    return WindowCall.in(select).stream()
        .sorted(Comparator.comparing(call -> !call.isWhole()))
        .collect(Collectors.groupingBy(WindowCall::family, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(calls -> new WindowSpot(select, calls));
  }

  @Override
  public OperatorKind kind() {
    return OperatorKind.WINDOW;
  }

  @Override
  public Syntax anchor() {
    return calls.get(0).over();
  }

  @Override
  public List<Syntax> keyText() {
    return calls.get(0).partition();
  }

  @Override
  public boolean isSkewed() {
    Hindered.unless(
        select.node().child("AggregationClause").isEmpty() && !select.analysed().generates(),
        Hindrance.QUERY_FORM);
    return limit().filter(limit -> RankLimit.sparkApplies(select, limit)).isEmpty()
        && !hot().isEmpty();
  }

  @Override
  public List<Rewrite> rewrites() {
    select.requireKnownClauses();
    WindowCall first = calls.get(0);
    Optional<Syntax> limit = limit();
    if (limit.isPresent()) {
      String order = first.order().stream().map(Syntax::text).collect(Collectors.joining(", "));
      return List.of(new TwoPhaseTopN(select, keys(), hot(), first.function(), order, limit.get()));
    }
    // One function that stays keeps the hot partition in one task.
    Hindered.unless(
        WindowCall.in(select).stream()
            .filter(call -> call.partitionKeys().equals(first.partitionKeys()))
            .allMatch(call -> AggregateJoinBack.fits(call) || RangesAndOffsets.fits(call)),
        Hindrance.WINDOW_FUNCTION);
    HotWindow window = new HotWindow(select, calls, keys(), hot());
    return List.of(first.isWhole() ? new AggregateJoinBack(window) : new RangesAndOffsets(window));
  }

  private List<String> keys() {
    return keyText().stream().map(Syntax::operand).toList();
  }

  private HotValues hot() {
    return select.probes().hot(keys(), select.input());
  }

  private Optional<Syntax> limit() {
    boolean only = select.node().own("FunctionCall").filter(call -> call.has("OVER")).count() == 1;
    return only ? RankLimit.of(select, calls.get(0)) : Optional.empty();
  }
}

package io.skewbench.diagnosis.aqe;

import io.skewbench.diagnosis.aqe.Explanation.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What keeps AQE from splitting a join, whatever the sizes. */
record PlanObstacles(Fragment fragment, PlanNode join, SparkSetup spark) {
  private static final String AQE = "spark.sql.adaptive.enabled";
  private static final String SKEW_JOIN = "spark.sql.adaptive.skewJoin.enabled";
  private static final String FORCE = "spark.sql.adaptive.forceOptimizeSkewedJoin";
  private static final Pattern TYPE =
      Pattern.compile("\\], (Inner|Cross|Left[A-Z][a-z]+|RightOuter|FullOuter|ExistenceJoin)");
  private static final Set<String> SPLIT_LEFT =
      Set.of("Inner", "Cross", "LeftSemi", "LeftAnti", "LeftOuter");
  private static final Set<String> SPLIT_RIGHT = Set.of("Inner", "Cross", "RightOuter");

  /** Whether this Spark splits joins at all. */
  List<Cause> switches(Shuffle input) {
    if (spark.isBefore(3, 0)) {
      return List.of(
          new Cause(
              Reason.AQE_OFF,
              "Spark before 3.0 cannot split a skewed join. Upgrade, broadcast the small side or salt the hot keys."));
    }
    Map<String, String> off = new TreeMap<>();
    if (!input.isAdaptive()) {
      if (spark.isOn(AQE, !spark.isBefore(3, 2))) {
        return List.of(
            new Cause(
                Reason.AQE_OFF,
                "AQE is on but did not plan this join, as happens in streaming queries and cached plans. Run the join as a batch query of its own, or salt the hot keys."));
      }
      off.put(AQE, "true");
    }
    if (!spark.isOn(SKEW_JOIN, true)) {
      off.put(SKEW_JOIN, "true");
    }
    String what = off.containsKey(AQE) ? "AQE is off." : "AQE's skew join handling is off.";
    return off.isEmpty() ? List.of() : List.of(new Cause(Reason.AQE_OFF, what, off));
  }

  /** Whether it splits a join of this shape. */
  List<Cause> shape(List<Shuffle> suspects) {
    List<Cause> causes = new ArrayList<>();
    side(suspects).ifPresent(causes::add);
    input(0).or(() -> input(1)).ifPresent(causes::add);
    if (causes.isEmpty()) {
      extraShuffle(suspects.get(0)).ifPresent(causes::add);
    }
    if (join.nodeName().startsWith("ShuffledHashJoin") && spark.isBefore(3, 2)) {
      causes.add(
          new Cause(
              Reason.AQE_OFF,
              "Spark before 3.2 splits only sort-merge joins. Give this one a MERGE hint."));
    }
    return causes;
  }

  /** A broadcast join reads a shuffle if the query asked for one, or if AQE chose the join late. */
  List<Cause> broadcast(Shuffle input) {
    if (input.isExplicit() || !input.isAdaptive()) {
      return List.of(
          new Cause(
              Reason.BROADCAST_JOIN,
              "It is a broadcast join, and the skew comes from the repartition before it, which AQE must keep and the join does not need. Remove it, or use a REBALANCE hint."));
    }
    List<Cause> causes = new ArrayList<>(switches(input));
    if (spark.isBefore(4, 3)) {
      causes.add(
          new Cause(
              Reason.BROADCAST_JOIN,
              "AQE made this a broadcast join after the shuffle, and did not split it, as Spark 4.3 can.",
              Map.of("spark.sql.adaptive.autoBroadcastJoinThreshold", "-1")));
    }
    return causes;
  }

  private Optional<Cause> side(List<Shuffle> suspects) {
    Matcher named = TYPE.matcher(join.simpleString());
    if (!named.find()) {
      return Optional.empty();
    }
    String type = named.group(1);
    String words =
        type.replace("Join", "").replaceAll("(?<=.)([A-Z])", " $1").toLowerCase(Locale.ROOT);
    List<Shuffle> stuck =
        suspects.stream()
            .filter(input -> !(isLeft(input) ? SPLIT_LEFT : SPLIT_RIGHT).contains(type))
            .toList();
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    String side = isLeft(stuck.get(0)) ? "left" : "right";
    return Optional.of(
        stuck.size() < suspects.size()
            ? new Cause(
                Reason.UNKNOWN,
                "AQE cannot split the %s side of this %s join, and the log cannot tell which side is skewed."
                    .formatted(side, words))
            : new Cause(
                Reason.UNSPLITTABLE_SIDE,
                "The skew is on the %s side of this %s join, which AQE cannot split. Join the hot keys apart and union the results, or use an inner join if the answer allows."
                    .formatted(side, words)));
  }

  private boolean isLeft(Shuffle input) {
    return input.below(join).stream()
        .findFirst()
        .orElse(input.exchange())
        .equals(join.children().get(0));
  }

  /** Both sides must come straight from a shuffle that the planner added. */
  private Optional<Cause> input(int child) {
    String side = child == 0 ? "left" : "right";
    PlanNode node = join.children().get(child);
    while (node.isWrapper()) {
      node = node.children().get(0);
    }
    if (node.isShuffle()) {
      return new Shuffle(node, List.of()).isExplicit()
          ? Optional.of(
              new Cause(
                  Reason.REPARTITION,
                  "The join's %s side comes from an explicit repartition, whose partitions AQE must keep. Remove it; the join shuffles by itself."
                      .formatted(side)))
          : Optional.empty();
    }
    PlanNode first = node;
    Optional<Shuffle> source =
        fragment.inputs().stream().filter(input -> input.above().contains(first)).findFirst();
    if (source.isEmpty()) {
      return Optional.of(
          new Cause(
              Reason.NO_SHUFFLE,
              "The join's %s side is not shuffled, as with a bucketed or cached table, and AQE splits only between two shuffles. Read it unbucketed, or salt the hot keys."
                  .formatted(side)));
    }
    PlanNode between =
        source.get().below(join).stream().filter(PlanNode::groupsRows).findFirst().orElse(first);
    return Optional.of(
        new Cause(
            Reason.OPERATOR_BETWEEN,
            "On the join's %s side, %s stands between the shuffle and the join, so AQE splits neither side. Write that side to a table first, broadcast it, or salt the hot keys."
                .formatted(side, between.isAggregate() ? "an aggregate" : between.nodeName())));
  }

  /** A split scatters each hot key, so an operator above that groups by it needs a new shuffle. */
  private Optional<Cause> extraShuffle(Shuffle input) {
    List<PlanNode> grouping =
        input.above().subList(0, input.above().indexOf(join)).stream()
            .filter(PlanNode::groupsRows)
            .toList();
    if (grouping.isEmpty()
        || (grouping.size() == 1 && isPartial(grouping.get(0)))
        || spark.isOn(FORCE, false)) {
      return Optional.empty();
    }
    String why =
        "%s above the join relies on its partitioning, so a split would add a shuffle."
            .formatted(grouping.get(grouping.size() - 1).nodeName());
    return Optional.of(
        spark.isBefore(3, 3)
            ? new Cause(
                Reason.EXTRA_SHUFFLE, why + " Spark 3.3 and later can be told to accept that.")
            : new Cause(Reason.EXTRA_SHUFFLE, why, Map.of(FORCE, "true")));
  }

  private boolean isPartial(PlanNode node) {
    return node.isAggregate()
        && (node.simpleString().contains("functions=[partial_")
            || (node.simpleString().contains("functions=[]") && fragment.feedsExchange()));
  }
}

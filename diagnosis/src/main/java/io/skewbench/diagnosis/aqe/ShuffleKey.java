package io.skewbench.diagnosis.aqe;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a stage's largest input was partitioned by.
 *
 * @param columns named as in the table, if the plan leads back to one
 * @param path the table's files, if the plan names them in full
 */
public record ShuffleKey(List<String> columns, @Nullable String path) {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("([\\p{L}\\p{N}_][^(),#\\[\\]]{0,255})#(\\d+)L?");
  private static final Pattern LOCATION =
      Pattern.compile("Location: \\w+(?:\\(1 paths\\))?\\[([^\\],]+)(?<!\\.\\.\\.)\\]");

  /** Empty for a stage that reads no hash-partitioned shuffle of this plan. */
  public static Optional<ShuffleKey> of(
      PlanNode plan, ObservedStage stage, List<ObservedStage> all) {
    return Fragment.of(plan, stage)
        .flatMap(fragment -> fragment.suspects(stage, all).stream().findFirst())
        .flatMap(shuffle -> of(shuffle.exchange()));
  }

  private static Optional<ShuffleKey> of(PlanNode exchange) {
    String description = exchange.simpleString();
    int start = description.indexOf("partitioning(");
    if (start < 0) {
      return Optional.empty();
    }
    List<PlanNode> below = exchange.subtree();
    List<String> attributes =
        ATTRIBUTE
            .matcher(description.substring(start, Math.max(start, description.lastIndexOf(')'))))
            .results()
            .map(attribute -> source(attribute.group(), below))
            .distinct()
            .toList();
    String path =
        below.stream()
            .map(PlanNode::simpleString)
            .filter(scan -> attributes.stream().allMatch(attribute -> lists(scan, attribute)))
            .flatMap(scan -> LOCATION.matcher(scan).results())
            .map(location -> location.group(1).replaceFirst("^file:/+", "/"))
            .findFirst()
            .orElse(null);
    List<String> columns =
        attributes.stream().map(name -> name.substring(0, name.lastIndexOf('#'))).toList();
    return columns.isEmpty() ? Optional.empty() : Optional.of(new ShuffleKey(columns, path));
  }

  private static boolean lists(String description, String attribute) {
    return description.contains(attribute + ",") || description.contains(attribute + "]");
  }

  /** Follows plain renamings down the plan. */
  private static String source(String attribute, List<PlanNode> below) {
    String current = attribute;
    for (PlanNode node : below) {
      if (node.simpleString().contains(" AS " + current)) {
        Matcher renamed =
            Pattern.compile("(?:\\[|, )(" + ATTRIBUTE + ") AS " + Pattern.quote(current) + "[,\\]]")
                .matcher(node.simpleString());
        current = renamed.find() ? renamed.group(1) : current;
      }
    }
    return current;
  }
}

package io.skewbench.diagnosis.aqe;

import io.skewbench.core.stages.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The part of a plan that one stage runs.
 *
 * @param feedsExchange whether its output is shuffled or broadcast
 */
record Fragment(List<PlanNode> operators, List<Shuffle> inputs, boolean feedsExchange) {

  /** The fragment that a stage ran, if the plan has it. */
  static Optional<Fragment> of(PlanNode plan, ObservedStage stage) {
    Stream<Fragment> below =
        plan.subtree().stream()
            .filter(PlanNode::endsStage)
            .flatMap(exchange -> exchange.children().stream())
            .map(top -> from(top, true));
    Stream<Fragment> all = Stream.concat(Stream.of(from(plan, false)), below);
    if (stage.metricIds().isEmpty()) {
      List<Fragment> joins = all.filter(Fragment::joinsShuffles).toList();
      return joins.size() == 1 ? Optional.of(joins.get(0)) : Optional.empty();
    }
    return all.filter(fragment -> fragment.ranIn(stage)).findFirst();
  }

  /** The inputs that may hold the stage's largest partition: one, if the stage can tell. */
  List<Shuffle> suspects(ObservedStage stage, List<ObservedStage> all) {
    List<Task> tasks = stage.stage().tasks();
    int largest =
        IntStream.range(0, tasks.size())
            .boxed()
            .max(Comparator.comparingLong(task -> tasks.get(task).readBytes()))
            .orElseThrow();
    if (inputs.stream().allMatch(input -> input.bytesRead(stage).isPresent())) {
      return inputs.stream()
          .max(Comparator.comparingLong(input -> input.bytesRead(stage).orElseThrow()[largest]))
          .stream()
          .toList();
    }
    long share = tasks.get(largest).readBytes() / Math.max(1, inputs.size());
    List<Shuffle> largeEnough =
        inputs.stream()
            .filter(
                input -> {
                  long[] written = input.bytesWritten(all);
                  return written.length == 0 || LongStream.of(written).sum() >= share;
                })
            .toList();
    return largeEnough.isEmpty() ? inputs : largeEnough;
  }

  private boolean joinsShuffles() {
    return !inputs.isEmpty() && operators.stream().anyMatch(PlanNode::isShuffledJoin);
  }

  private boolean ranIn(ObservedStage stage) {
    return operators.stream().anyMatch(node -> node.ranIn(stage));
  }

  private static Fragment from(PlanNode top, boolean feedsExchange) {
    Fragment fragment = new Fragment(new ArrayList<>(), new ArrayList<>(), feedsExchange);
    fragment.descend(top, new ArrayList<>());
    return fragment;
  }

  private void descend(PlanNode node, List<PlanNode> path) {
    if (node.isShuffle()) {
      inputs.add(new Shuffle(node, List.copyOf(path)));
    } else if (!node.endsStage()) {
      // A reused exchange repeats the original's metrics, which other stages update too.
      if (!node.nodeName().equals("ReusedExchange")) {
        operators.add(node);
      }
      path.add(node);
      node.children().forEach(child -> descend(child, path));
      path.remove(path.size() - 1);
    }
  }
}

package io.skewbench.runner.tune;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.sweep.SuiteVerdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns measurements into advice. The best of many candidates is partly luck, so the screening run
 * only nominates one, and the gain that is reported comes from fresh forks alone.
 */
public final class Recommender {
  private static final String KEEP = "Keep your settings: ";

  /** A candidate that gains less is not worth fresh forks, or a change of settings. */
  private static final double WORTH_CONFIRMING = 0.97;

  private Recommender() {}

  /** The candidate with the lowest wall time, if that promises a gain. */
  public static Optional<SuiteVerdict.Row> nominee(Run screening) {
    return scenario(screening).rows().stream()
        .filter(
            row ->
                row.effect(Metric.WALL_TIME)
                    .filter(effect -> effect.ratio() < WORTH_CONFIRMING)
                    .isPresent())
        .min(Comparator.comparingDouble(row -> row.effect(Metric.WALL_TIME).orElseThrow().ratio()));
  }

  /**
   * The advice, with any gain that is only projected set apart.
   *
   * @param confirmation of the nominee against the baseline, if there was a nominee
   * @param onCluster the command that would try a candidate on the user's cluster
   */
  public static Run.Conclusion conclude(
      Run screening,
      Optional<Run> confirmation,
      List<String> findings,
      Function<VariantRun, String> onCluster) {
    List<String> details = new ArrayList<>(findings);
    Optional<SuiteVerdict.Row> confirmed =
        confirmation.flatMap(run -> scenario(run).best(Metric.WALL_TIME));
    scenario(screening)
        .best(Metric.PROJECTED_TIME)
        .filter(row -> confirmed.filter(winner -> winner.label().equals(row.label())).isEmpty())
        .ifPresent(
            row ->
                details.add(
                    "Only projected, not a recommendation: on %d slots, %s would take %s of the time. Confirm it on your cluster with: %s"
                        .formatted(
                            screening.slots(),
                            row.label(),
                            figures(row, Metric.PROJECTED_TIME),
                            onCluster.apply(row.run()))));
    return confirmed
        .map(
            row ->
                new Run.Conclusion(
                    "Use %s: it takes %s of your wall time, confirmed on %d fresh forks."
                        .formatted(
                            row.label(),
                            figures(row, Metric.WALL_TIME),
                            row.run().forks(Metric.WALL_TIME).size()),
                    row.run().conf(),
                    details))
        .orElseGet(
            () -> new Run.Conclusion(withoutGain(screening, confirmation), Map.of(), details));
  }

  private static String withoutGain(Run screening, Optional<Run> confirmation) {
    if (screening.profile() == Profile.smoke) {
      return "A smoke run only checks answers; run again without --profile smoke for advice.";
    } else if (screening.variants().size() == 1) {
      return KEEP + "no candidate with the right answer is left to measure.";
    }
    return confirmation
        .map(run -> scenario(run).rows().get(1))
        .map(
            row ->
                KEEP
                    + row.label()
                    + " looked best, but on fresh forks took "
                    + figures(row, Metric.WALL_TIME)
                    + " of your wall time, which is no sure gain.")
        .orElse(KEEP + "no candidate lowered wall time here.");
  }

  private static String figures(SuiteVerdict.Row row, Metric metric) {
    return row.effect(metric).orElseThrow().figures();
  }

  private static SuiteVerdict.Scenario scenario(Run run) {
    return SuiteVerdict.of(run).get(0).scenarios().get(0);
  }
}

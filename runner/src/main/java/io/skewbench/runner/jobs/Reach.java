package io.skewbench.runner.jobs;

import io.skewbench.core.Refusal;
import io.skewbench.core.stages.Task;
import java.util.regex.Pattern;

/**
 * Which settings can affect a given job. Trying one that cannot would be a tie that means nothing.
 */
public final class Reach {
  private static final Pattern FIXED_AT_LAUNCH =
      Pattern.compile("spark\\.(master|driver\\.(memory.*|cores|extra.*|defaultJavaOptions))");
  private static final Pattern NEEDS_EXECUTORS =
      Pattern.compile(
          "spark\\.(executor\\.(memory.*|cores|instances|extra.*|defaultJavaOptions)|dynamicAllocation\\..*|speculation.*|cores\\.max|locality\\..*|reducer\\..*|shuffle\\.service\\..*)");
  private static final Pattern NOT_FOR_BATCH_SQL =
      Pattern.compile(
          "spark\\.(shuffle\\.spill\\.(initialMemoryThreshold|batchSize)|(ui|history|deploy|worker|streaming|python|r|sql\\.(streaming|ui|thriftServer))\\..*)");
  private static final Pattern SHAPES_THE_PLAN =
      Pattern.compile(
          "spark\\.(sql\\.(adaptive\\..*|shuffle\\.(partitions|spreadNullJoinKeys\\.enabled)|autoBroadcastJoinThreshold|join\\.preferSortMergeJoin|files\\.(maxPartitionBytes|openCostInBytes|m..PartitionNum))|default\\.parallelism)");

  private Reach() {}

  /** What no script in this fork could be affected by; an application starts its own driver. */
  static void checkForScript(String key, boolean embedded) {
    if (FIXED_AT_LAUNCH.matcher(key).matches()) {
      throw refusal(
          key, "it is fixed before the driver starts", "run tune once for each --heap or --master");
    } else if (NEEDS_EXECUTORS.matcher(key).matches() && embedded) {
      throw refusal(key, "embedded Spark has no separate executors", "add --master, or drop it");
    } else if (NOT_FOR_BATCH_SQL.matcher(key).matches()) {
      throw refusal(key, "a batch SQL query never reads it", "drop it");
    }
  }

  public static void checkAgainst(JobLog first, String key) {
    if (key.startsWith("spark.shuffle.") && first.total(Task::writeBytes) == 0) {
      throw refusal(key, "this job shuffles nothing", "drop it");
    }
  }

  /**
   * Whether the setting acts only through the plan and the tasks, so that with both unchanged it
   * did nothing.
   */
  static boolean shapesThePlan(String key) {
    return SHAPES_THE_PLAN.matcher(key).matches();
  }

  public static Refusal refusal(String key, String cause, String remedy) {
    return new Refusal("--try " + key + " cannot take effect: " + cause + "; " + remedy);
  }
}

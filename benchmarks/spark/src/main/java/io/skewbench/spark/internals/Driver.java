package io.skewbench.spark.internals;

import io.skewbench.core.Refusal;
import io.skewbench.harness.fork.ThisFork;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** Private switches of the driver. */
public final class Driver {
  public static final String LOOPBACK = "127.0.0.1";

  private static final Pattern ON_THIS_MACHINE =
      Pattern.compile("local.*|spark://(127\\.0\\.0\\.1|localhost):\\d+");
  private static final long SETTLE_MILLIS = 1000;

  private Driver() {}

  /**
   * Whether the master is on this machine. If so, Spark is told its host name here, before it can
   * ask a name server for one, as it does on loading its settings.
   */
  public static boolean confineToLoopback() {
    boolean onThisMachine = ON_THIS_MACHINE.matcher(ThisFork.settings().master()).matches();
    if (onThisMachine) {
      Utils.setCustomHostname(LOOPBACK);
    }
    return onThisMachine;
  }

  /** Hadoop's settings, with those made in the session. */
  public static Configuration hadoopConf(SparkSession session) {
    return session.sessionState().newHadoopConf();
  }

  /** The live settings, which embedded tasks and the shuffle manager read afresh for each job. */
  public static SparkConf liveConf() {
    return SparkEnv.get().conf();
  }

  /**
   * Waits until executors have registered and no more are arriving, so that no timed run starts
   * short of them.
   */
  public static void awaitExecutors(SparkContext context, Duration patience)
      throws InterruptedException {
    if (context.getConf().getBoolean("spark.dynamicAllocation.enabled", false)) {
      return;
    }
    Instant deadline = Instant.now().plus(patience);
    int before = 0;
    while (!context.isStopped() && Instant.now().isBefore(deadline)) {
      Thread.sleep(SETTLE_MILLIS);
      int now = context.getExecutorIds().size();
      if (now > 0 && now == before) {
        return;
      }
      before = now;
    }
    throw new Refusal(
        "no executor came from "
            + context.master()
            + "; check that it is up and has free cores and memory");
  }

  /**
   * Removes shuffle files now; Spark would wait for a garbage collection, perhaps during a timed
   * run.
   */
  public static void removeShuffles(SparkContext context) {
    var tracker = (MapOutputTrackerMaster) context.env().mapOutputTracker();
    for (Object shuffle : Scala.map(tracker.shuffleStatuses()).keySet()) {
      context.cleaner().get().doCleanupShuffle((Integer) shuffle, true);
    }
  }
}

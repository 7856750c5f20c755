package io.skewbench.spark.internals;

import io.skewbench.model.Refusal;
import java.time.Duration;
import java.time.Instant;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** Private switches of the driver. */
public final class Driver {
  private static final long SETTLE_MILLIS = 1000;

  private Driver() {}

  /** Keeps Spark from looking this machine's name up. */
  public static void nameHost(String host) {
    Utils.setCustomHostname(host);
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

package io.skewbench.runner.engines;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Lets work that is under way notice Ctrl-C, stop its forks and save what it has before the JVM
 * goes.
 */
public final class Shutdown {
  private static final long GRACE_SECONDS = 30;
  private static final ReadWriteLock WORK = new ReentrantReadWriteLock();
  private static volatile boolean requested;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::awaitWork, "shutdown"));
  }

  private Shutdown() {}

  public static boolean requested() {
    return requested;
  }

  /** Keeps the JVM alive until the work, which must watch {@link #requested}, has ended. */
  public static <T> T postponedDuring(Supplier<T> work) {
    WORK.readLock().lock();
    try {
      return work.get();
    } finally {
      WORK.readLock().unlock();
    }
  }

  private static void awaitWork() {
    requested = true;
    try {
      if (WORK.writeLock().tryLock(GRACE_SECONDS, TimeUnit.SECONDS)) {
        WORK.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

package io.skewbench.spark.internals;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;

/**
 * Counts the spills of this JVM's shuffle writers. Spark has no metric for that; it only logs each
 * one.
 */
public final class SpillCounter extends AbstractAppender {
  private static final SpillCounter INSTANCE = install();

  private final AtomicLong spills = new AtomicLong();

  private SpillCounter() {
    super("spills", null, null, true, null);
  }

  /** The spills since the last call. */
  public static long drain() {
    return INSTANCE.spills.getAndSet(0);
  }

  @Override
  public void append(LogEvent event) {
    if (event.getMessage().getFormattedMessage().contains(" spilling ")) {
      spills.incrementAndGet();
    }
  }

  private static SpillCounter install() {
    SpillCounter counter = new SpillCounter();
    counter.start();
    LoggerContext logging = LoggerContext.getContext(false);
    for (String sorter :
        List.of("util.collection.ExternalSorter", "shuffle.sort.ShuffleExternalSorter")) {
      LoggerConfig logger =
          new LoggerConfig(
              "org.apache.spark." + sorter, org.apache.logging.log4j.Level.INFO, false);
      logger.addAppender(counter, null, null);
      logging.getConfiguration().addLogger(logger.getName(), logger);
    }
    logging.updateLoggers();
    return counter;
  }
}

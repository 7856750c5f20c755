package io.skewbench.harness.suite;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;

/** What this JVM has spent: processor time on all its threads, and its compiler's time. */
record JvmWork(long cpuMillis, long compileMillis) {
  static final JvmWork NONE = new JvmWork(0, 0);

  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  static JvmWork soFar() {
    return new JvmWork(
        TimeUnit.NANOSECONDS.toMillis(SYSTEM.getProcessCpuTime()),
        ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
  }

  JvmWork since(JvmWork earlier) {
    return new JvmWork(cpuMillis - earlier.cpuMillis, compileMillis - earlier.compileMillis);
  }
}

package io.skewbench.runner.subjects;

import com.sun.management.OperatingSystemMXBean;
import io.skewbench.core.runs.Machine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Describes the machine that this program runs on. */
public final class ThisMachine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private ThisMachine() {}

  public static Machine describe() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Machine(
        system.getName(),
        system.getArch(),
        cpu(),
        system.getAvailableProcessors(),
        system.getTotalMemorySize());
  }

  private static String cpu() {
    try (Stream<String> lines = Files.lines(CPU_INFO)) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse("unknown");
    } catch (IOException notLinux) {
      return "unknown";
    }
  }
}

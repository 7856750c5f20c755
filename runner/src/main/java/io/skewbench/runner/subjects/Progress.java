package io.skewbench.runner.subjects;

/** Hears how long work is getting on. Every method does nothing unless it is overridden. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void say(String line) {}

  /** So many steps are still to come; 0 when the work has ended. */
  default void expect(long steps) {}

  default void step() {}
}

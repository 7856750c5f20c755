package io.skewbench.runner.gate;

import io.skewbench.runner.subjects.Subject;

/** One side of a gate: a subject, and its name for people. */
public record Build(String name, Subject subject) implements AutoCloseable {
  @Override
  public void close() {
    subject.close();
  }
}

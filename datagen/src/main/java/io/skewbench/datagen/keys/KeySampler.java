package io.skewbench.datagen.keys;

/** A row's key. Immutable, so any thread may ask for any row. */
@FunctionalInterface
public interface KeySampler {
  /** Stands for a null key; real keys start at 1. */
  long NULL = 0;

  long key(long row);
}

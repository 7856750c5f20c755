package io.skewbench.core.suites;

/** What a parameter accepts beside the words that it lists. */
public enum Kind {
  CHOICE,
  /** A size with its unit, such as 64k. */
  SIZE,
  /** A whole number from 1. */
  COUNT,
  /** A decimal number above 0. */
  NUMBER,
  /** A key distribution, such as zipf:1000:1.1. */
  KEYS
}

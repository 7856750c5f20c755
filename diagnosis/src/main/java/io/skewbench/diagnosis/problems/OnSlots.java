package io.skewbench.diagnosis.problems;

/** A time projected onto a number of slots: the logged tasks, scheduled anew. */
public record OnSlots(int slots, long millis) {}

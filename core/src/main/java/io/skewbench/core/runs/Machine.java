package io.skewbench.core.runs;

/** Where a run was measured. It holds no host name, user or path. */
public record Machine(String os, String arch, String cpu, int cores, long memoryBytes) {}

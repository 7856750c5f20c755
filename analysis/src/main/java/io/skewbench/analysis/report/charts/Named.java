package io.skewbench.analysis.report.charts;

/** Something to draw, with the name of the variant or stage that it belongs to. */
public record Named<T>(String name, T value) {}

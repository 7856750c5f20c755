package io.skewbench.core.suites;

import java.util.List;

/**
 * The content of an engine module's {@code suites.json}, which the build writes from its classes.
 *
 * @param jvmArgs what a JVM needs to run the engine
 */
public record EngineSpec(List<String> jvmArgs, List<SuiteSpec> suites) {}

package io.skewbench.core.forks;

import io.skewbench.core.metrics.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a load fell on partitions, subtasks or files.
 *
 * @param title such as "Records into each aggregation subtask"
 * @param limit the level above which the engine acts, if there is one
 */
public record Spread(String title, Unit unit, List<Long> values, @Nullable Long limit) {}

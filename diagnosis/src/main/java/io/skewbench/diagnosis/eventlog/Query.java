package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.secrets.Secrets;
import io.skewbench.diagnosis.aqe.PlanNode;
import io.skewbench.diagnosis.aqe.SparkSetup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SQL execution, or a job outside any.
 *
 * @param plan its latest plan; null for an RDD job
 * @param spark holds only the settings of AQE and the shuffle
 * @param secrets for scrubbing any text that is taken from the plan or the tasks
 */
public record Query(
    @Nullable PlanNode plan, SparkSetup spark, List<LoggedStage> stages, Secrets secrets) {}

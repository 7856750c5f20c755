package io.skewbench.spark.answers;

import io.skewbench.spark.internals.sql.Probe;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** All that one run of a job made. */
public interface Answer {
  List<Output> outputs();

  /**
   * Hands over each output's rows by its name, running the job again if they are gone or a probe
   * asks for it. The rows can be read only during the call.
   */
  void replay(Probe probe, BiConsumer<String, Dataset<Row>> each);
}

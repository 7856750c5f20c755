package io.skewbench.spark.answers;

import io.skewbench.core.answers.Judgement;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.scripts.Script;
import io.skewbench.spark.scripts.ScriptRun;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Runs scripts and judges them, as tune does. */
public final class Trials {
  private Trials() {}

  public static ScriptRun run(String sql, Supplier<SparkSession> sessions) {
    return new ScriptRun(Script.parse("job.sql", sql, Map.of()), sessions, Map.of());
  }

  public static Reference reference(String sql, Supplier<SparkSession> sessions) {
    try (ScriptRun run = run(sql, sessions)) {
      run.execute();
      return Reference.of(run);
    }
  }

  public static Judgement judge(Reference reference, String sql, Supplier<SparkSession> sessions) {
    try (ScriptRun run = run(sql, sessions)) {
      run.execute(reference);
      return reference.judge(run);
    }
  }

  public static Judgement judge(String yours, String candidate) {
    try (Reference reference = reference(yours, Trials::session)) {
      return judge(reference, candidate, Trials::session);
    }
  }

  public static SparkSession session() {
    return SparkEngine.session(Map.of("spark.sql.shuffle.partitions", "3"));
  }
}

package io.skewbench.spark.jobs;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.datagen.tables.Table;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.spark.engine.SettingCheck;
import io.skewbench.spark.tables.ShopTables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.openjdk.jmh.annotations.Param;

/** A suite on the generated shop, whose answer is also computed in plain Java, without Spark. */
public abstract class ShopSuite extends QueryBenchmark {
  protected static final String AUTO = ParamSpec.AUTO;
  protected static final String PARTITIONS = "spark.sql.shuffle.partitions";
  protected static final String ADAPTIVE = "spark.sql.adaptive.enabled";

  private static final Map<Object, Digest> EXPECTED = new HashMap<>();

  @Param(AUTO)
  @Knob(about = "orders in the cart", kind = Kind.COUNT, choices = AUTO)
  public String rows;

  /** The data, and the tables of it that the query reads. */
  protected abstract ShopTables data();

  /** What a scenario's variants all compute. */
  protected abstract Workload workload();

  /** The suite's own choices, which the user's settings override. */
  protected abstract Map<String, String> defaults();

  /** The settings that this variant stands for. They override the user's. */
  protected abstract Map<String, String> treatment();

  /** Checks that the mechanism fired, and names the stage that the suite is about. */
  protected abstract Stage mechanism(Job job, TracedJob traced, Evidence evidence);

  /** What a job needs to behave as this variant does. */
  protected Map<String, String> toPaste() {
    return treatment();
  }

  /** The orders that were asked for, or else the profile's. */
  protected final long orders(long smoke, long quick, long full) {
    return rows.equals(AUTO) ? profile.pick(smoke, quick, full) : Long.parseLong(rows);
  }

  /** Adds the setting unless its parameter was left to the suite. */
  protected static void putChosen(Map<String, String> settings, String key, String param) {
    if (!param.equals(AUTO)) {
      settings.put(key, param);
    }
  }

  @Override
  protected final Map<String, String> overrides() {
    Map<String, String> overrides = new HashMap<>(ShopTables.ONE_MAPPER_A_FILE);
    overrides.put("spark.sql.autoBroadcastJoinThreshold", "-1");
    overrides.putAll(defaults());
    overrides.keySet().removeAll(ThisFork.settings().conf().keySet());
    treatment().forEach(SettingCheck::strictly);
    overrides.putAll(treatment());
    return overrides;
  }

  @Override
  protected final Object tables() {
    return List.of(workload(), data());
  }

  @Override
  protected final void register(SparkSession session) throws IOException {
    for (Table table : workload().tables(data().shop())) {
      data().register(session, table);
    }
  }

  @Override
  protected void checkAnswer(Evidence evidence) {
    evidence.requireEqual(
        expected(),
        Job.hashing(query(session())).digest(),
        "Every row equals the answer computed without Spark");
    evidence.conf(toPaste());
    treatment().keySet().stream()
        .filter(ThisFork.settings().conf()::containsKey)
        .forEach(key -> evidence.note("Your " + key + " gives way to this suite's parameter."));
  }

  @Override
  protected final Stage prove(Job job, TracedJob traced, Evidence evidence) {
    evidence.requireEqual(
        expected().rows(), job.digest().rows(), "Each timed run made the right number of rows");
    return mechanism(job, traced, evidence);
  }

  private Digest expected() {
    return EXPECTED.computeIfAbsent(tables(), key -> workload().answer(data().shop()));
  }
}

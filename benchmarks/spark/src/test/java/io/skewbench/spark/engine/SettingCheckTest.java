package io.skewbench.spark.engine;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingCheckTest {
  @ParameterizedTest
  @CsvSource({
    "spark.shuffle.file.bufer, spark.shuffle.file.buffer",
    "spark.shufle.file.buffer, spark.shuffle.file.buffer",
    "Spark.SQL.shuffle.partitions, spark.sql.shuffle.partitions",
    "spark.sql.adaptive.skewjoin.enabled, spark.sql.adaptive.skewJoin.enabled",
    "spark.slq.shuffle.partitions, spark.sql.shuffle.partitions",
    "spark.executor.memory.overhead, spark.executor.memoryOverhead",
    "sql.shuffle.partitions, spark.sql.shuffle.partitions"
  })
  void aMisspeltSettingIsRefusedWithTheRightOne(String typed, String meant) {
    assertThatThrownBy(() -> SettingCheck.allowingForeign(typed, "1"))
        .isInstanceOf(Refusal.class)
        .hasMessageEndingWith(meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.hadoop.fs.s3a.endpoint",
        "spark.sql.catalog.lake",
        "spark.acme.db.password",
        "spark.local.dir",
        "spark.executor.defaultJavaOptions",
        "spark.driver.defaultJavaOptions",
        "spark.files.overwrite",
        "spark.files.fetchTimeout",
        "spark.files.useFetchCache",
        "spark.python.worker.memory",
        "spark.python.profile",
        "spark.logConf",
        "spark.ssl.enabled",
        "spark.rpc.io.backLog",
        "spark.r.shell.command",
        "spark.sql.emr.internal.extensions",
        "spark.sql.parquet.fs.optimized.committer.optimization-enabled",
        "spark.sql.adaptive.coalescePartitions.maxPartitionNum",
        "spark.stage.attempt.ignoreOnDecommissionFetchFailure",
        "spark.blacklist.decommissioning.timeout",
        "spark.shuffle.celeborn.enabled",
        "spark.rss.enabled",
        "hive.metastore.uris",
        "spark.network.timeout",
        "spark.kryo.registrator",
        "spark.shuffle.io.maxRetries",
        "spark.shuffle.spill.batchSize"
      })
  void settingsOfSparkAndOfOthersPass(String key) {
    assertThatNoException().isThrownBy(() -> SettingCheck.allowingForeign(key, "10"));
  }

  @Test
  void aBadValueIsRefused() {
    assertThatThrownBy(() -> SettingCheck.allowingForeign("spark.sql.adaptive.enabled", "yes"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("boolean");
  }
}

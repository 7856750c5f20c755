package io.skewbench.views.diagnosis;

import static io.skewbench.views.diagnosis.OldLog.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.Json;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.StageDiagnosis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FindingsTest {
  @TempDir Path folder;

  @Test
  void findingsAreRankedByWhatTheyCost() throws IOException {
    Diagnosis diagnosis =
        OldLog.skewed()
            .stage("slow", log -> log.tasks(19, 1000, MIB).tasks(1, 61_000, MIB))
            .stage(
                "sort",
                log -> log.tasks(20, "Success", 20_000, MIB, "'Disk Bytes Spilled':" + 500 * MIB))
            .stage(
                "map",
                log ->
                    log.tasks(
                        20,
                        "Success",
                        9000,
                        0,
                        "'Shuffle Write Metrics':{'Shuffle Write Time':4000000000}"))
            .diagnose(folder);

    assertThat(diagnosis.ranked())
        .extracting(ranked -> ranked.finding().kind() + " " + ranked.finding().costMillis())
        .containsExactly("STRAGGLER 60000", "DATA_SKEW 27500", "SPILL 10000", "SHUFFLE_WRITE 4000");
    assertThat(diagnosis.stages().get(0).summary().readBytes().count()).isEqualTo(20);
  }

  @Test
  void aStragglerWithEvenBytesIsNotToldToSalt() throws IOException {
    Diagnosis diagnosis =
        new OldLog()
            .stage(
                "s",
                log ->
                    log.tasks(19, 1000, MIB)
                        .tasks(1, "Success", 40_000, MIB, "'JVM GC Time':30000"))
            .diagnose(folder);

    assertThat(DiagnosisText.plain(diagnosis))
        .contains("straggler", "Garbage collection took 75%")
        .doesNotContain("salt", "hotkeys");
  }

  @Test
  void aLargeFileIsInputSkewAndNoStraggler() throws IOException {
    String input = "'Input Metrics':{'Bytes Read':%d}";
    Diagnosis diagnosis =
        new OldLog()
            .stage(
                "scan",
                log ->
                    log.tasks(19, "Success", 1000, 0, input.formatted(MIB))
                        .tasks(1, "Success", 40_000, 0, input.formatted(50 * MIB)))
            .diagnose(folder);

    assertThat(diagnosis.stages().get(0).findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.INPUT_SKEW);
  }

  @Test
  void oneKeyThatHoldsEverythingIsSkewAlthoughTheMedianIsZero() throws IOException {
    Diagnosis diagnosis =
        new OldLog()
            .stage("s", log -> log.tasks(19, 5, 0).tasks(1, 90_000, 900 * MIB))
            .diagnose(folder);

    assertThat(diagnosis.ranked().get(0).finding().message()).contains("while most had nothing");
  }

  static Stream<Consumer<OldLog>> harmlessStages() {
    return Stream.of(
        log -> log.tasks(20, 5000, 50 * MIB),
        log -> log.tasks(190, 4, 0).tasks(10, 9000, 50 * MIB),
        log -> log.tasks(199, 4, 0).tasks(1, 3000, 2 * MIB),
        log -> log.tasks(2, 1000, MIB).tasks(1, 30_000, 90 * MIB),
        log -> log.tasks(19, 2, MIB).tasks(1, 90, 90 * MIB),
        log -> log.tasks(19, 1000, MIB).tasks(1, 1100, 9 * MIB));
  }

  @ParameterizedTest
  @MethodSource("harmlessStages")
  void emptyFewOrQuickTasksRaiseNoAlarm(Consumer<OldLog> tasks) throws IOException {
    Diagnosis diagnosis = new OldLog().stage("s", tasks).diagnose(folder);

    assertThat(diagnosis.ranked()).isEmpty();
    assertThat(DiagnosisText.plain(diagnosis)).contains("nothing to fix");
  }

  @Test
  void secondsLostInAJobOfHoursAreNotWorthFixing() throws IOException {
    assertThat(
            OldLog.skewed()
                .stage("long", log -> log.tasks(20, 7_200_000, MIB))
                .diagnose(folder)
                .healthy())
        .isTrue();
  }

  @Test
  void failedAndKilledTasksAddBytesButALostOutputDoesNotCountTwice() throws IOException {
    String none = "'JVM GC Time':0";
    StageDiagnosis stage =
        new OldLog()
            .stage(
                "s",
                log ->
                    log.tasks(10, 100, 1000)
                        .tasks(2, "ExceptionFailure", 100, 100, none)
                        .tasks(1, "Resubmitted", 100, 1000, none))
            .tasks(1, "TaskKilled", 100, 10, none)
            .diagnose(folder)
            .stages()
            .get(0);

    assertThat(
            List.of(
                stage.tasks(), stage.failedTasks(), stage.killedTasks(), stage.speculativeTasks()))
        .containsExactly(10, 3, 1, 1);
    assertThat(stage.shuffleReadBytes()).isEqualTo(10_210);
  }

  @Test
  void aJoinOnSparkTwoIsExplainedAndItsOddColumnIsQuoted() throws IOException {
    String side =
        "{'nodeName':'Sort','children':[{'nodeName':'Exchange','simpleString':'Exchange hashpartitioning(cast(my key#1 as bigint), day#2L, 20)'}]}";
    Diagnosis diagnosis =
        new OldLog()
            .add(
                "{'Event':'org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart','executionId':0,"
                    + "'sparkPlanInfo':{'nodeName':'SortMergeJoin','simpleString':'SortMergeJoin [k#1], [k#3], Inner',"
                    + "'metrics':[{'name':'number of output rows','accumulatorId':5}],'children':["
                    + side
                    + ","
                    + side
                    + "]}}")
            .stage("join", log -> log.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB))
            .diagnose(folder);

    assertThat(diagnosis.ranked().get(0).finding().message()).contains("Spark before 3.0");
    assertThat(diagnosis.next()).isEqualTo("skewbench hotkeys PATH --key 'my key,day'");
  }

  @Test
  void secretsAndMarkupInNamesReachNoView() throws IOException {
    Diagnosis diagnosis =
        new OldLog()
            .add(
                "{'Event':'SparkListenerEnvironmentUpdate','Spark Properties':{'spark.db.password':'hunter22'},"
                    + "'Hadoop Properties':{'fs.s3a.access.key':'AKIA1234'}}")
            .stage(
                "<b>hunter22 AKIA1234\\u001b",
                log -> log.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB))
            .diagnose(folder);

    assertThat(DiagnosisText.plain(diagnosis) + Json.pretty(diagnosis))
        .contains("<b>")
        .doesNotContain("hunter22", "AKIA1234", "\u001b");
    assertThat(DiagnosisText.markdown(diagnosis)).contains("\\<b\\>");
  }
}

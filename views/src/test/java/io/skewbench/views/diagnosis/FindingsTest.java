package io.skewbench.views.diagnosis;

import static io.skewbench.views.diagnosis.OldLog.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.Json;
import io.skewbench.core.stages.StageTotals;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.OnSlots;
import io.skewbench.diagnosis.problems.Problem;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FindingsTest {

  @Test
  void findingsAreRankedByWhatTheyCost() {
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
            .diagnose();

    assertThat(diagnosis.findings())
        .extracting(finding -> finding.kind() + " " + finding.costMillis())
        .containsExactly("STRAGGLER 60000", "DATA_SKEW 27500", "SPILL 10000", "SHUFFLE_WRITE 4000");
    assertThat(diagnosis.findings().get(0).longestTasks()).hasSize(20);
  }

  @Test
  void aStragglerWithEvenBytesIsNotToldToSalt() {
    Diagnosis diagnosis =
        new OldLog()
            .stage(
                "s",
                log ->
                    log.tasks(19, 1000, MIB)
                        .tasks(1, "Success", 40_000, MIB, "'JVM GC Time':30000"))
            .diagnose();

    assertThat(DiagnosisPage.of(diagnosis).text())
        .contains("straggler", "Garbage collection took 75%")
        .doesNotContain("salt", "hotkeys");
  }

  @Test
  void aFewCostlyRowsAreSkewHoweverSmall() {
    Diagnosis diagnosis =
        new OldLog()
            .stage("s", log -> log.tasks(19, 1000, 1000).tasks(1, 60_000, 90_000))
            .diagnose();

    assertThat(diagnosis.findings())
        .extracting(Finding::kind)
        .containsExactly(Problem.Kind.DATA_SKEW);
  }

  @Test
  void twoLongTasksOnFourSlotsAreTooFewAndAGzipFileIsNamed() {
    Diagnosis diagnosis =
        new OldLog()
            .slots(4)
            .stage(
                "s",
                log ->
                    log.tasks(
                        2,
                        "Success",
                        40_000,
                        0,
                        "'Input Metrics':{'Bytes Read':" + 500 * MIB + "}"))
            .diagnose();

    assertThat(diagnosis.findings().get(0).costMillis()).isEqualTo(20_000);
    assertThat(ProblemWords.of(diagnosis.findings().get(0).problem()))
        .contains("2 of 4 slots idle", "gzip");
  }

  @Test
  void otherSlotsChangeEachSavingAndTheWholeTime() {
    String log =
        new OldLog()
            .stage("even", tasks -> tasks.tasks(20, 10_000, MIB))
            .stage("hot", tasks -> tasks.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB))
            .text();
    Diagnosis onOne = Diagnoser.diagnose(EventLog.of(log), OptionalInt.of(1));

    assertThat(onOne.projected()).isEqualTo(new OnSlots(1, 20 * 10_000 + 19_000 + 30_000));
    assertThat(onOne.findings().get(0).elsewhere().millis()).isZero();
    assertThat(Diagnoser.diagnose(EventLog.of(log), OptionalInt.of(20)).projected().millis())
        .isEqualTo(onOne.application().durationMillis());
    assertThat(DiagnosisPage.of(onOne).text())
        .contains("On 1 slot it would take about 4.15 min", "projection");
  }

  @Test
  void aPageOpensWithItsCostliestFinding() {
    assertThat(DiagnosisPage.of(Findings.diagnosis("x")).headline())
        .isEqualTo("2 things to fix. First: Statement 1: data skew in the join on my key, day.");
  }

  @Test
  void aLargeFileIsInputSkewAndNoStraggler() {
    String input = "'Input Metrics':{'Bytes Read':%d}";
    Diagnosis diagnosis =
        new OldLog()
            .stage(
                "scan",
                log ->
                    log.tasks(19, "Success", 1000, 0, input.formatted(MIB))
                        .tasks(1, "Success", 40_000, 0, input.formatted(50 * MIB)))
            .diagnose();

    assertThat(diagnosis.findings())
        .extracting(Finding::kind)
        .containsExactly(Problem.Kind.INPUT_SKEW);
  }

  @Test
  void oneKeyThatHoldsEverythingIsFoundAlthoughTheMedianIsZero() {
    Diagnosis diagnosis =
        new OldLog().stage("s", log -> log.tasks(19, 5, 0).tasks(1, 90_000, 900 * MIB)).diagnose();

    assertThat(ProblemWords.of(diagnosis.findings().get(0).problem()))
        .contains("too few distinct values");
  }

  static Stream<Consumer<OldLog>> harmlessStages() {
    return Stream.of(
        log -> log.tasks(20, 5000, 50 * MIB),
        log -> log.tasks(199, 4, 0).tasks(1, 3000, 2 * MIB),
        log -> log.tasks(19, 2, MIB).tasks(1, 90, 90 * MIB),
        log -> log.tasks(19, 1000, MIB).tasks(1, 1100, 4 * MIB));
  }

  @ParameterizedTest
  @MethodSource("harmlessStages")
  void evenSmallOrQuickTasksRaiseNoAlarm(Consumer<OldLog> tasks) {
    Diagnosis diagnosis = new OldLog().stage("s", tasks).diagnose();

    assertThat(diagnosis.findings()).isEmpty();
    assertThat(DiagnosisPage.of(diagnosis).text()).contains("nothing to fix");
  }

  @Test
  void secondsLostInAJobOfHoursAreNotWorthFixing() {
    assertThat(
            OldLog.skewed()
                .stage("long", log -> log.tasks(20, 7_200_000, MIB))
                .diagnose()
                .healthy())
        .isTrue();
  }

  @Test
  void failedAndKilledTasksAddBytesButALostOutputDoesNotCountTwice() {
    String none = "'JVM GC Time':0";
    StageTotals stage =
        new OldLog()
            .stage(
                "s",
                log ->
                    log.tasks(10, 100, 1000)
                        .tasks(2, "ExceptionFailure", 100, 100, none)
                        .tasks(1, "Resubmitted", 100, 1000, none))
            .tasks(1, "TaskKilled", 100, 10, none)
            .diagnose()
            .stages()
            .get(0);

    assertThat(
            List.of(
                stage.tasks(), stage.failedTasks(), stage.killedTasks(), stage.speculativeTasks()))
        .containsExactly(10, 3, 1, 1);
    assertThat(stage.shuffleReadBytes()).isEqualTo(10_210);
  }

  @Test
  void aJoinOnSparkTwoIsExplainedAndItsOddColumnIsQuoted() {
    Diagnosis diagnosis =
        new OldLog()
            .join(0, "Inner")
            .stage("join", log -> log.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB))
            .diagnose();

    assertThat(ProblemWords.of(diagnosis.findings().get(0).problem())).contains("Spark before 3.0");
    assertThat(DiagnosisJson.of(diagnosis).next())
        .isEqualTo("skewbench hotkeys PATH --key 'my key,day'");
  }

  @Test
  void secretsAndMarkupInNamesReachNoView() {
    Diagnosis diagnosis =
        new OldLog()
            .add(
                "{'Event':'SparkListenerEnvironmentUpdate','Spark Properties':{'spark.db.password':'hunter22'},"
                    + "'Hadoop Properties':{'fs.s3a.access.key':'AKIA1234'}}")
            .stage(
                "<b>hunter22 AKIA1234\u001b",
                log -> log.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB))
            .diagnose();

    assertThat(DiagnosisPage.of(diagnosis).text() + Json.pretty(DiagnosisJson.of(diagnosis)))
        .contains("<b>")
        .doesNotContain("hunter22", "AKIA1234", "\u001b");
    assertThat(DiagnosisPage.of(diagnosis).markdown()).contains("\\<b\\>");
  }
}

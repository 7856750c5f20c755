package io.skewbench.views.diagnosis;

import static io.skewbench.views.diagnosis.OldLog.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.Json;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.Problem;
import io.skewbench.views.document.Document;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
  private static final String STAGE =
      "{'Event':'SparkListenerStage%s','Stage Info':{'Stage ID':%d,'Stage Attempt ID':%d,'Stage Name':'s','Number of Tasks':%d,'Parent IDs':[%s],'Submission Time':1000000%s}}";
  private static final String TASK =
      "{'Event':'SparkListenerTaskEnd','Stage ID':%d,'Stage Attempt ID':%d,'Task End Reason':{%s},'Task Info':{'Index':0,'Partition ID':%d,'Host':'w2','Launch Time':1000000,'Finish Time':%d}%s}";
  private static final String SUCCESS = "'Reason':'Success'";
  private static final String DONE = ",'Completion Time':1090000";

  @Test
  void anExecutorKilledForMemoryIsTracedToThePartitionThatNoTaskRead() {
    OldLog log =
        shuffled()
            .add(
                TASK.formatted(
                    1,
                    0,
                    "'Reason':'ExecutorLostFailure','Loss Reason':'Container killed by YARN for exceeding memory limits'",
                    9,
                    1_060_000,
                    ""))
            .add(
                STAGE.formatted(
                    "Completed",
                    1,
                    0,
                    10,
                    0,
                    DONE + ",'Failure Reason':'Job aborted due to stage failure'"));

    assertThat(DiagnosisPage.of(log.diagnose()).text().replaceAll("\\s+", " "))
        .contains(
            "Memory ran out",
            "60.0 s of task time",
            "lost on w2",
            "had the large partition: 900 MiB, against a usual 10.0 MiB")
        .doesNotContain("nothing to fix");
  }

  @Test
  void aStageRetriedAfterAFailedFetchHasOneFailureAndOneSkew() {
    OldLog log =
        shuffled()
            .add(
                TASK.formatted(
                    1, 0, "'Reason':'FetchFailed','Message':'Failed to connect'", 9, 1_005_000, ""))
            .add(
                STAGE.formatted(
                    "Completed", 1, 0, 10, 0, DONE + ",'Failure Reason':'Failed to connect'"))
            .add(STAGE.formatted("Submitted", 1, 1, 2, 0, ""))
            .add(TASK.formatted(1, 1, SUCCESS, 0, 1_001_000, read(10)))
            .add(TASK.formatted(1, 1, SUCCESS, 9, 1_080_000, read(900)))
            .add(STAGE.formatted("Completed", 1, 1, 2, 0, DONE));
    List<Finding> findings = log.diagnose().findings();

    assertThat(findings)
        .extracting(Finding::kind)
        .containsExactly(Problem.Kind.FAILURE, Problem.Kind.DATA_SKEW);
    assertThat(findings.get(0).problem())
        .extracting("cause", "fatal", "attempts")
        .containsExactly(Problem.Fault.FETCH_FAILED, false, 2);
    assertThat(((Problem.SkewedKeys) findings.get(1).problem()).load().tasks()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SparkException: Task failed while writing rows\\n\\tat a.B\\nCaused by: java.io.IOException: No space left on device\\n\\tat c.D | A disk filled up: java.io.IOException: No space left on device.",
        "PythonException: Traceback (most recent call last):\\n  File x.py\\nKeyError: 7\\n\\tat a.B | The cause: KeyError: 7."
      })
  void theRootCauseIsTold(String trace, String words) {
    OldLog log =
        shuffled()
            .add(
                TASK.formatted(
                    1,
                    0,
                    "'Reason':'ExceptionFailure','Full Stack Trace':'%s'".formatted(trace),
                    9,
                    1_001_000,
                    ""));

    assertThat(ProblemWords.of(log.diagnose().findings().get(0).problem())).startsWith(words);
  }

  @Test
  void aStatementThatFailsInTheDriverKeepsItsSecretsAndItsPageKeepsItsValuesAndPaths() {
    String error =
        "Cannot cast 'Ada Example' from /home/me/data/orders or jdbc:x://h/db?password=swordfish9 as hunter22";
    Diagnosis diagnosis =
        new OldLog()
            .add(
                "{'Event':'SparkListenerEnvironmentUpdate','Spark Properties':{'spark.my.login':'hunter22'}}")
            .plan(0, "Project", "")
            .add(
                "{'Event':'org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd','executionId':0,'errorMessage':%s}",
                Json.pretty(error))
            .diagnose();
    Document page = DiagnosisPage.of(diagnosis);

    assertThat(page.headline()).startsWith("Statement 0: failed. Cannot cast");
    assertThat(page.text() + Json.pretty(DiagnosisJson.of(diagnosis)))
        .contains("Ada Example")
        .doesNotContain("swordfish9", "hunter22");
    assertThat(page.html() + page.markdown())
        .doesNotContain("Ada", "/home/me", "swordfish9", "hunter22");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ApplicationStart",
        "JobStart",
        "TaskEnd",
        "StageCompleted",
        "JobEnd",
        "ApplicationEnd"
      })
  void aLogThatLacksAnEventGetsNoAllClear(String event) {
    String whole = new OldLog().stage("s", log -> log.tasks(20, 5000, MIB)).text();
    Diagnosis lacking =
        Diagnoser.diagnose(
            EventLog.of(whole.replaceFirst("(?m)^.*SparkListener" + event + ".*\n", "")),
            OptionalInt.empty());

    assertThat(Diagnoser.diagnose(EventLog.of(whole), OptionalInt.empty()).healthy()).isTrue();
    assertThat(lacking.healthy()).isFalse();
    assertThat(DiagnosisPage.of(lacking).text())
        .contains("no all-clear")
        .doesNotContain("nothing to fix");
  }

  /** Stage 0 wrote 990 MiB, and nine of stage 1's ten tasks have read 10 MiB each. */
  private static OldLog shuffled() {
    OldLog log =
        new OldLog()
            .add("{'Event':'SparkListenerJobStart','Job ID':0,'Stage IDs':[0,1]}")
            .add(STAGE.formatted("Submitted", 0, 0, 1, "", ""))
            .add(
                TASK.formatted(
                    0,
                    0,
                    SUCCESS,
                    0,
                    1_000_050,
                    ",'Task Metrics':{'Shuffle Write Metrics':{'Shuffle Bytes Written':"
                        + 990 * MIB
                        + "}}"))
            .add(STAGE.formatted("Completed", 0, 0, 1, "", ",'Completion Time':1000050"))
            .add(STAGE.formatted("Submitted", 1, 0, 10, 0, ""));
    IntStream.range(0, 9)
        .forEach(task -> log.add(TASK.formatted(1, 0, SUCCESS, task, 1_001_000, read(10))));
    return log;
  }

  private static String read(long mebibytes) {
    return ",'Task Metrics':{'Shuffle Read Metrics':{'Local Bytes Read':" + mebibytes * MIB + "}}";
  }
}

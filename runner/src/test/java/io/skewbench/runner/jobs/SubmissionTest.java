package io.skewbench.runner.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmissionTest {
  private static final Map<String, String> SETTING = Map.of("spark.a", "it's $1");

  @Test
  void settingsGoAfterTheUsersOwnAndBeforeTheApplication() {
    assertThat(
            arguments(
                    "env A=1 /opt/bin/spark-submit -v --conf spark.a=0 --name=x job.py --conf mine")
                .with(SETTING))
        .containsExactly(
            "env",
            "A=1",
            "/opt/bin/spark-submit",
            "-v",
            "--conf",
            "spark.a=0",
            "--name=x",
            "--conf",
            "spark.a=it's $1",
            "job.py",
            "--conf",
            "mine");
  }

  @Test
  void inAShellLineASettingStaysText() {
    assertThat(
            new Submission.ShellLine(
                    "cd old && $SPARK_HOME/bin/spark-submit job.py my-spark-submit x")
                .with(SETTING)
                .get(2))
        .isEqualTo(
            "cd old && $SPARK_HOME/bin/spark-submit --conf 'spark.a=it'\\''s $1' job.py my-spark-submit x");
  }

  @ParameterizedTest
  @CsvSource({
    "python job.py, must be a spark-submit",
    "spark-submit --master yarn, names no application",
    "spark-submit --deploy-mode cluster job.py, --deploy-mode client"
  })
  void whatCannotBeGivenSettingsOrLeavesNoLogIsRefused(String command, String cause) {
    assertThatThrownBy(() -> arguments(command))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  private static Submission arguments(String command) {
    return new Submission.Arguments(List.of(command.split(" ")));
  }
}

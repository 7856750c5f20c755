package io.skewbench.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void aKeyOrAValueThatMatchesSparksRuleIsRedacted() {
    Map<String, String> conf =
        Map.of(
            "spark.hadoop.fs.s3a.access.key", "AKIA1234",
            "spark.driver.extraJavaOptions", "-Dpassword=hunter2",
            "spark.db.url", "postgres://app:hunter2@db/shop",
            "spark.mine.pin", "12345678",
            "spark.redaction.regex", "\\.[p]in$",
            "spark.sql.shuffle.partitions", "8");
    Secrets secrets = new Secrets(conf);
    assertThat(secrets.redact(conf).toString())
        .doesNotContain("AKIA", "hunter2", "12345678")
        .contains("partitions=8");
    assertThat(secrets.scrub("denied for AKIA1234")).isEqualTo("denied for " + Secrets.REDACTED);
    assertThat(secrets.redactArgument("--conf=spark.mine.pin=12345678")).doesNotContain("12345678");
    assertThat(secrets.redactArgument("spark.ssl.keyPassword=abc"))
        .isEqualTo("spark.ssl.keyPassword=" + Secrets.REDACTED);
  }
}

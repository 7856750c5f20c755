package io.skewbench.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserSettingsTest {
  public static final class Connector {
    public static final ConfigOption<Integer> SIZE =
        ConfigOptions.key("write.size").intType().defaultValue(7);
  }

  private static UserSettings checked(Map<String, String> conf) {
    return UserSettings.of(conf, Set.of("parallelism.default"), List.of(Connector.class));
  }

  @Test
  void eachSettingGoesToItsOwnerAndSparksToNeither() {
    assertThat(
            checked(
                Map.of(
                    "pipeline.object-reuse", "true", "write.size", "3", "spark.driver.host", "x")))
        .isEqualTo(
            new UserSettings(Map.of("pipeline.object-reuse", "true"), Map.of("write.size", "3")));
  }

  @ParameterizedTest
  @CsvSource({
    "pipeline.object-resue, true, check its spelling",
    "write.size, large, its default is 7",
    "skewbench.job.timeout, soon, does not take that value",
    "parallelism.default, 2, is set by the suite",
    "taskmanager.numberOfTaskSlots, 2, is set by the suite",
    "taskmanager.bind-host, localhost, stays on loopback",
    "rest.port, 0, stays on loopback",
    "hoodie.embed.timeline.server, true, stays on loopback",
    "hive_sync.enabled, true, stays on loopback"
  })
  void aSettingThatWouldBeIgnoredOrUnsafeIsRefused(String key, String value, String reason) {
    assertThatThrownBy(() -> checked(Map.of(key, value)))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(key)
        .hasMessageContaining(reason);
  }
}

package io.skewbench.diagnosis.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RepeatedUpdatesTest {
  private static final String REPEATED = entry("duration", "\"3\"", "\"40\"");

  @Test
  void firstUpdatesAndShuffleBytesAreKept() {
    String needed = entry("duration", "3", "3") + entry("local bytes read", "\"5\"", "\"90\"");

    assertThat(thinned("[{}" + REPEATED + needed + REPEATED + "]")).isEqualTo("[{}" + needed + "]");
  }

  @Test
  void unusedCountersAreDroppedUnlessDamaged() {
    String counters = ",\"Task Executor Metrics\":{\"A\":0,\"B\":12}";
    String damaged = counters.replace("12", "1x");

    assertThat(thinned("{\"n\":1" + counters + damaged + "}"))
        .isEqualTo("{\"n\":1" + damaged + "}");
  }

  @Property(tries = 300, seed = "6")
  void aCutOrDamagedEntryIsLeftForTheParser(@ForAll @IntRange(min = 1, max = 110) int at) {
    String cut = REPEATED.substring(0, at);
    String damaged = cut + "\n" + REPEATED.substring(at);

    assertThat(thinned(cut)).isEqualTo(cut);
    assertThat(thinned(damaged)).isEqualTo(damaged);
  }

  private static String entry(String name, String update, String value) {
    return ",{\"ID\":71,\"Name\":\"%s\",\"Update\":%s,\"Value\":%s,\"Internal\":true,\"Count Failed Values\":true,\"Metadata\":\"sql\"}"
        .formatted(name, update, value);
  }

  private static String thinned(String text) {
    byte[] bytes = ("xx" + text).getBytes(UTF_8);
    return new String(bytes, 2, RepeatedUpdates.drop(bytes, 2, bytes.length - 2), UTF_8);
  }
}

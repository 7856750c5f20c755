package io.skewbench.diagnosis.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RepeatedUpdatesTest {
  private static final String NEEDLESS = entry("duration");

  @Test
  void shuffleBytesAndRowsAreKept() {
    String needed = entry("number of output rows") + entry("local bytes read");
    assertThat(thinned("[{}" + NEEDLESS + needed + NEEDLESS + "]"))
        .isEqualTo("[{}" + needed.replaceAll(",\"Value\"[^}]*", "") + "]");
  }

  @Test
  void aStagesTotalsAreKept() {
    String total = NEEDLESS.replace("\"Update\":\"3\",", "");
    assertThat(thinned(total)).isEqualTo(total);
  }

  @Test
  void unusedCountersAreDroppedUnlessCutShort() {
    String counters = ",\"Task Executor Metrics\":{\"A\":0,\"B\":12}";
    String cut = counters.replace("12", "1\n");
    assertThat(thinned("{\"n\":1" + counters + cut + "}")).isEqualTo("{\"n\":1" + cut + "}");
  }

  @Test
  void aTasksStartKeepsItsNameAloneUnlessCutShort() {
    String name = "{\"Event\":\"SparkListenerTaskStart\"";
    String cut = name + ",\"Task Info\":{\"Accumulables\":[]}";
    assertThat(thinned(cut + "}\n" + cut + "\n")).isEqualTo(name + "}\n" + cut + "\n");
  }

  @Property(tries = 300, seed = "6")
  void aCutOrBrokenEntryIsLeftForTheParser(@ForAll @IntRange(min = 1, max = 110) int at) {
    String cut = NEEDLESS.substring(0, at);
    String broken = cut + "\n" + NEEDLESS.substring(at);
    assertThat(thinned(cut)).isEqualTo(cut);
    assertThat(thinned(broken)).isEqualTo(broken);
  }

  private static String entry(String name) {
    return ",{\"ID\":71,\"Name\":\"%s\",\"Update\":\"3\",\"Value\":\"40\",\"Internal\":true,\"Count Failed Values\":true,\"Metadata\":\"sql\"}"
        .formatted(name);
  }

  private static String thinned(String text) {
    byte[] bytes = ("xx" + text).getBytes(UTF_8);
    return new String(bytes, 2, RepeatedUpdates.drop(bytes, 2, bytes.length - 2), UTF_8);
  }
}

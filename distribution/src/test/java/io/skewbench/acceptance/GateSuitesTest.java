package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateSuitesTest {
  @TempDir Path folder;

  @Test
  void aSettingThatShufflesMoreBytesFailsOnOneFork() {
    String command =
        "gate skew-join --profile smoke --exclude aqe=skew --max-forks 1 --out gate"
            + " --head-conf spark.shuffle.compress=false";
    Skewbench.Result result = Skewbench.in(folder).run(command.split(" "));

    assertThat(result.exitCode()).as(result.out() + result.err()).isOne();
    assertThat(result.out())
        .containsPattern("regression +SkewJoin.run .*: shuffle.write.bytes")
        .contains("spark.shuffle.compress differs: unset in BASE; false in HEAD.");
    assertThat(folder.resolve("gate/head.json")).content().contains("\"shuffle.write.bytes\"");
  }
}

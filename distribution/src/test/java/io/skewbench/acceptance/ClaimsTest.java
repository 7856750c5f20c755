package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.skewbench.core.Json;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.claims.ClaimVerdict;
import io.skewbench.verdict.claims.Standing;
import io.skewbench.views.claims.ClaimTable;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extra")
class ClaimsTest {
  @TempDir Path folder;

  @Test
  void verdictsComeFromRunsThatAreKeptAndShared() throws IOException {
    String json =
        Skewbench.in(folder)
            .run(
                "claims",
                "2",
                "3",
                "7",
                "9",
                "--profile",
                "smoke",
                "--format",
                "json",
                "--out",
                "out")
            .succeeded();

    ClaimTable table = Json.MAPPER.readValue(json, ClaimTable.class);
    assertThat(table.claims())
        .extracting(ClaimVerdict::number, ClaimVerdict::verdict)
        .containsExactly(
            tuple(2, Standing.HOLDS),
            tuple(3, Standing.DOES_NOT_HOLD),
            tuple(7, Standing.HOLDS),
            tuple(9, Standing.HOLDS));
    assertThat(table.claims().get(1).experiments())
        .containsAll(table.claims().get(0).experiments());
    assertThat(table.versions()).containsKeys("spark", "hudi");
    assertThat(new RunFiles(folder.resolve("out/hudi-files")).read().variants()).hasSize(4);
    assertThat(folder.resolve("out/claims.md")).hasContent(table.markdown());
  }

  @Test
  void anUnknownClaimIsRefusedBeforeAnythingIsWritten() {
    assertThat(Skewbench.in(folder).run("claims", "11", "--out", "out").refused())
        .contains("from 1 to 10");
    assertThat(folder).isEmptyDirectory();
  }
}

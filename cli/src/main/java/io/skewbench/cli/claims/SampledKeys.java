package io.skewbench.cli.claims;

import io.skewbench.analysis.claims.Finding;
import io.skewbench.analysis.claims.Measurement;
import io.skewbench.analysis.hotkeys.HotKeys;
import io.skewbench.cli.OutDirectory;
import io.skewbench.cli.engines.Engine;
import io.skewbench.cli.generate.GenerateCommand;
import io.skewbench.cli.hotkeys.HotKeysCommand;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.model.Folders;
import io.skewbench.model.Json;
import io.skewbench.model.forks.Generation;
import io.skewbench.model.forks.Settings;
import io.skewbench.model.hotkeys.KeyScan;
import io.skewbench.model.metrics.Unit;
import java.nio.file.Path;
import java.util.List;

/** Plants hot keys in a generated table, and looks for them in a sample as {@code hotkeys} does. */
final class SampledKeys {
  private static final String KEYS = "hot:10000:101=0.09,103=0.09,977=0.025";
  private static final double SAMPLE = 0.1;
  private static final int FILES = 4;

  private SampledKeys() {}

  static List<Finding> findings(Lab lab) {
    Path folder = lab.folder("sample").toAbsolutePath();
    Path tables = OutDirectory.create(folder.resolve("tables"), "generate");
    long rows = lab.profile().pick(50_000, 500_000, 9_000_000);
    HotKeys sampled;
    try {
      GenerateCommand.write(
          Engine.ready(Engine.SPARK, lab.target()),
          new Generation(
              rows, KEYS, List.of("cart"), FILES, Generation.Format.parquet, tables.toString()),
          Settings.DEFAULT_SEED);
      sampled =
          HotKeysCommand.find(
              lab.target(),
              KeyScan.of(
                  tables.resolve("cart").toString(),
                  List.of("course_id"),
                  SAMPLE,
                  Settings.DEFAULT_SEED));
    } finally {
      Folders.delete(tables);
    }
    Json.write(folder.resolve("hotkeys.json"), sampled);
    lab.versions().put(Engine.SPARK, lab.target().sparkVersion());

    List<Long> planted = KeySpec.parse(KEYS).hotKeys();
    long found =
        planted.stream()
            .filter(
                hot ->
                    sampled.keys().stream()
                        .anyMatch(listed -> listed.key().contains(hot.toString())))
            .count();
    return List.of(
        Measurement.exactly(
                "planted keys (9%, 9% and 2.5% of the rows) in the sample's top ten",
                Unit.COUNT, (double) found)
            .is(planted.size()));
  }
}

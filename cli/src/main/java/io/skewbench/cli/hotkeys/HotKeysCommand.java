package io.skewbench.cli.hotkeys;

import io.skewbench.analysis.hotkeys.HotKeys;
import io.skewbench.analysis.hotkeys.HotKeysText;
import io.skewbench.analysis.hotkeys.Hotness;
import io.skewbench.cli.Subcommand;
import io.skewbench.cli.engines.Engine;
import io.skewbench.cli.engines.ForkedJvm;
import io.skewbench.cli.engines.Target;
import io.skewbench.cli.engines.TargetOptions;
import io.skewbench.model.Json;
import io.skewbench.model.forks.Settings;
import io.skewbench.model.hotkeys.KeyCounts;
import io.skewbench.model.hotkeys.KeyScan;
import io.skewbench.model.skew.SkewRule;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "hotkeys",
    header = "Finds the keys of your table that would overload a shuffle partition.",
    footer = {
      "",
      "Examples:",
      "  skewbench hotkeys orders/ --key course_id",
      "  skewbench hotkeys flights.csv.gz --key origin,carrier --partitions 64",
      "  skewbench hotkeys 'events/*.jsonl' --key user.id --sample 0.1 --format json"
    })
public final class HotKeysCommand extends Subcommand {
  private static final String FORK = "io.skewbench.spark.hotkeys.KeyCounter";

  private enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "PATH",
      description = "Parquet, ORC, CSV or JSON Lines: a file, folder, glob or URI.")
  private String path;

  @Option(
      names = "--key",
      required = true,
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that you join or group by.")
  private List<String> key;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many keys to list. Default: ${DEFAULT-VALUE}.")
  private int top = KeyScan.DEFAULT_TOP;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "The shuffle's partitions. Default: ${DEFAULT-VALUE}.")
  private int partitions = KeyScan.DEFAULT_PARTITIONS;

  @Option(
      names = "--sample",
      paramLabel = "FRACTION",
      description = "Estimate from this share of the rows, such as 0.1. Default: count all.")
  private double sample = 1;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the sample. Default: ${DEFAULT-VALUE}.")
  private long seed = Settings.DEFAULT_SEED;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Format format = Format.TEXT;

  @Mixin private TargetOptions targetOptions;

  /** Scans the table in a forked Spark and judges its keys. The path is absolute, or a URI. */
  public static HotKeys find(Target target, KeyScan scan) {
    KeyCounts counts =
        ForkedJvm.ask(
            Engine.ready(Engine.SPARK, target),
            target.settings(scan.seed(), Settings.DEFAULT_SLOTS),
            FORK,
            scan,
            KeyCounts.class);
    return Hotness.judge(scan, counts, SkewRule.of(target.conf()));
  }

  @Override
  public Integer call() {
    KeyScan scan = new KeyScan(TargetOptions.absolute(path), key, top, partitions, sample, seed);
    HotKeys result = find(targetOptions.target(), scan);
    out().print(format == Format.JSON ? Json.pretty(result) + "\n" : HotKeysText.render(result));
    return 0;
  }
}

package io.skewbench.cli.hotkeys;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.diagnosis.hotkeys.HotKeys;
import io.skewbench.runner.tables.Tables;
import io.skewbench.views.hotkeys.HotKeysView;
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

  private enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "TABLE",
      description =
          "A table's name, a Delta or Iceberg folder, or Parquet, ORC, CSV or JSON Lines as a file, folder, glob or URI.")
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

  @Override
  public Integer call() {
    KeyScan scan =
        new KeyScan(
            KeyScan.isTableName(path) ? path : TargetOptions.absolute(path),
            key,
            top,
            partitions,
            sample,
            seed);
    HotKeys result = Tables.hotKeys(targetOptions.target(), scan);
    out()
        .print(
            format == Format.JSON
                ? HotKeysView.json(result) + "\n"
                : HotKeysView.of(result).text());
    return 0;
  }
}

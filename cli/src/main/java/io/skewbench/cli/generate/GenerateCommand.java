package io.skewbench.cli.generate;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Generation;
import io.skewbench.core.forks.Settings;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.subjects.Values;
import io.skewbench.runner.tables.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    header = "Write skewed tables: course, cart and pay.",
    footer = {
      "",
      "Examples:",
      "  skewbench generate --rows 1000000 --keys hot:10000:101=0.09,103=0.09 --out shop",
      "  skewbench generate --rows 50000 --keys zipf:1000:1.1,null=0.05 --format csv --out shop-csv"
    })
public final class GenerateCommand extends Subcommand {
  private static final long MOST_ROWS = 100_000_000_000L;
  private static final int MOST_FILES = 100_000;
  private static final long ROWS_A_FILE = 2_000_000;
  private static final int USUAL_FILES = 12;
  private static final List<String> TABLES = List.of("course", "cart", "pay");

  @Option(
      names = "--rows",
      required = true,
      paramLabel = "N",
      description = "Orders: the rows of cart, and of pay.")
  private long rows;

  @Option(
      names = "--keys",
      paramLabel = "SPEC",
      description =
          "The cart's course ids: uniform:N, zipf:N:EXPONENT or hot:N:KEY=SHARE,...; add ,null=SHARE for nulls. Default: 101 and 103 hot.")
  private String keys = Shop.TWO_HOT_COURSES;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty directory; each table gets a folder in it.")
  private Path out;

  @Option(names = "--format", paramLabel = "FORMAT", description = "parquet (default) or csv.")
  private Generation.Format format = Generation.Format.parquet;

  @Option(names = "--table", split = ",", paramLabel = "NAME", description = "Only these tables.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--files",
      paramLabel = "N",
      description = "Files in cart and in pay. Default: 12, or one for every 2M rows.")
  private @Nullable Integer files;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = Settings.DEFAULT_SEED;

  @Override
  public Integer call() {
    Values.keys(keys);
    if (rows < 1 || rows > MOST_ROWS) {
      throw new Refusal(
          "--rows " + rows + " is out of range; give a number from 1 to " + MOST_ROWS);
    }
    long parts = files != null ? files : Math.max(USUAL_FILES, rows / ROWS_A_FILE);
    if (parts < 1 || parts > MOST_FILES) {
      throw new Refusal(
          "--files " + parts + " is out of range; give a number from 1 to " + MOST_FILES);
    }
    if (!TABLES.containsAll(tables)) {
      throw new Refusal(
          "unknown table among "
              + String.join(", ", tables)
              + "; choose from "
              + String.join(", ", TABLES));
    }
    List<String> chosen = tables.isEmpty() ? TABLES : tables;
    OutDirectory.check(out);
    Engine engine = Engine.ready(Engine.SPARK, Target.embedded(Home.current()));
    Path folder = OutDirectory.create(out, engine.target().home(), "generate").toAbsolutePath();
    Tables.generate(
        engine,
        new Generation(rows, keys, chosen, (int) Math.min(parts, rows), format, folder.toString()),
        seed);
    chosen.forEach(table -> out().println(out.resolve(table)));
    return 0;
  }
}

package io.skewbench.cli.claims;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.Json;
import io.skewbench.core.suites.Profile;
import io.skewbench.runner.claims.Claim;
import io.skewbench.runner.claims.Lab;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.views.claims.ClaimTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "claims",
    header = "Which common tuning advice holds on this machine?",
    footer = {
      "",
      "Examples:",
      "  skewbench claims",
      "  skewbench claims 4 5 --profile full --spark 3.5.10",
      "  skewbench claims 8 9 10 --format markdown --out streaming-claims"
    })
public final class ClaimsCommand extends Subcommand {
  enum Format {
    text,
    markdown,
    json
  }

  @Parameters(
      paramLabel = "NUMBER",
      split = ",",
      description = "1 to 7 are about Spark, 8 Flink, 9 and 10 Hudi. Default: all.")
  private List<Integer> numbers = new ArrayList<>();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "smoke (tiny), quick (default) or full (the sizes that the claims name).")
  private Profile profile = Profile.quick;

  @Option(
      names = "--spark",
      paramLabel = "VERSION",
      description = "A Spark release, such as 3.5.10. Default: " + Target.DEFAULT_SPARK + ".")
  private String spark = Target.DEFAULT_SPARK;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), markdown or json.")
  private Format format = Format.text;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Gets the verdicts and a run directory for each experiment. Default: a new one in results/.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    List<Claim> chosen = Lab.claims(numbers);
    Target target = Target.embedded(Home.current(), spark, Map.of());
    Path folder = OutDirectory.create(out, target.home(), "claims");
    ClaimTable table = new Lab(profile, target, folder, progress()).judge(chosen);
    out()
        .print(
            switch (format) {
              case text -> table.text();
              case markdown -> table.markdown();
              case json -> Json.pretty(table) + "\n";
            });
    err().println("Runs and verdicts: " + folder);
    return table.claims().stream().anyMatch(verdict -> verdict.problem() != null) ? 1 : 0;
  }
}

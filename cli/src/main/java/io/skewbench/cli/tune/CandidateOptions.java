package io.skewbench.cli.tune;

import io.skewbench.cli.options.TextFile;
import io.skewbench.core.Assignment;
import io.skewbench.core.Refusal;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.runner.tune.Tune;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The candidates that the user names, and how long they may take. */
final class CandidateOptions {
  @Option(
      names = "--try",
      paramLabel = "KEY=A,B",
      description =
          "Values of a Spark setting; several settings are tried in every combination. Default: the settings and rewrites that the first run suggests.")
  private List<String> tries = new ArrayList<>();

  @Option(
      names = "--alt",
      paramLabel = "FILE",
      description = "A rewrite of your own; may be repeated.")
  private List<Path> rewrites = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Start no run that would end later than this, such as 30m.")
  private Duration budget = Tune.DEFAULT.budget();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "A run that takes longer has hung. Default: 12h, then ten times the first run.")
  private Duration timeout = Tune.DEFAULT.timeout();

  Tune tune(Secrets secrets) {
    Set<String> names = new HashSet<>(Set.of(Candidate.YOURS));
    List<Candidate> alternatives = new ArrayList<>();
    for (Path file : rewrites) {
      String name = String.valueOf(file.getFileName());
      if (!names.add(name)) {
        throw new Refusal("two candidates would be called " + name + "; rename " + file);
      }
      alternatives.add(new Candidate(name, TextFile.read(file), Map.of()));
    }
    return new Tune(triedValues(secrets), alternatives, budget, timeout);
  }

  private Map<String, List<String>> triedValues(Secrets secrets) {
    Map<String, List<String>> values = new TreeMap<>();
    for (String text : tries) {
      Map.Entry<String, String> setting = Assignment.split("--try", text);
      if (!secrets.mayLabel(setting.getKey(), setting.getValue())) {
        throw new Refusal(
            "--try "
                + setting.getKey()
                + " may be a secret, and candidates are stored by value; pass it with --conf");
      }
      Stream<String> earlier = values.getOrDefault(setting.getKey(), List.of()).stream();
      values.put(
          setting.getKey(),
          Stream.concat(earlier, Stream.of(setting.getValue().split(",", -1)).map(String::strip))
              .distinct()
              .toList());
    }
    return values;
  }
}

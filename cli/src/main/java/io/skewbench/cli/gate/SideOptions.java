package io.skewbench.cli.gate;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Assignment;
import io.skewbench.core.Refusal;
import io.skewbench.runner.engines.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the two sides are. */
final class SideOptions {
  private static final String SUITES = "suites";

  @Option(
      names = "--base",
      paramLabel = "JAR",
      description =
          "The jar of JMH benchmarks or of suites before the change, or 'suites' for skewbench's own.")
  private @Nullable String base;

  @Option(names = "--head", paramLabel = "JAR", description = "The same, after the change.")
  private @Nullable String head;

  @Option(
      names = "--base-conf",
      paramLabel = "KEY=VALUE",
      description = "BASE is the suites, with this engine setting.")
  private List<String> baseConf = new ArrayList<>();

  @Option(names = "--head-conf", paramLabel = "KEY=VALUE", description = "The same for HEAD.")
  private List<String> headConf = new ArrayList<>();

  @Option(
      names = "--base-spark",
      paramLabel = "VERSION",
      description = "BASE is the suites, on this Spark release.")
  private @Nullable String baseSpark;

  @Option(names = "--head-spark", paramLabel = "VERSION", description = "The same for HEAD.")
  private @Nullable String headSpark;

  /**
   * What one side is.
   *
   * @param flag {@code --base} or {@code --head}
   * @param jar null for the suites
   */
  record Choice(String flag, @Nullable Path jar, List<String> conf, @Nullable String spark) {

    /** The engine that both sides share, with this side's own version and settings. */
    Target on(Target shared) {
      Map<String, String> settings = new TreeMap<>();
      conf.stream()
          .map(text -> Assignment.split(flag + "-conf", text))
          .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
      return (spark == null ? shared : shared.onSpark(spark)).with(settings);
    }

    String suitesName(Target target) {
      return Stream.concat(
              Stream.of(spark == null ? SUITES : SUITES + " on Spark " + spark),
              conf.stream().map(target.secrets()::redactArgument))
          .collect(joining(", "));
    }
  }

  Choice base() {
    return choice("--base", base, baseConf, baseSpark);
  }

  Choice head() {
    return choice("--head", head, headConf, headSpark);
  }

  private Choice choice(
      String flag, @Nullable String named, List<String> conf, @Nullable String spark) {
    boolean configured = !conf.isEmpty() || spark != null;
    if (named != null && !named.equals(SUITES)) {
      if (configured) {
        throw new Refusal(
            flag
                + "-conf and "
                + flag
                + "-spark apply to the suites, not to a jar; use -jvmArgs or -p");
      }
      return new Choice(flag, Path.of(named), conf, spark);
    }
    boolean implied =
        base == null
            && head == null
            && (baseConf.size() + headConf.size() > 0 || baseSpark != null || headSpark != null);
    if (named == null && !configured && !implied) {
      throw new Refusal(
          flag + " is missing; give it a JMH jar or 'suites', or see 'skewbench gate --help'");
    }
    return new Choice(flag, null, conf, spark);
  }
}

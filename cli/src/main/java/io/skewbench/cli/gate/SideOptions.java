package io.skewbench.cli.gate;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Assignment;
import io.skewbench.core.Refusal;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.runner.engines.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
      paramLabel = "FILE",
      description =
          "Before the change: a .sql script, a jar of JMH benchmarks or of suites, or 'suites' for skewbench's own.")
  private @Nullable String base;

  @Option(names = "--head", paramLabel = "FILE", description = "The same, after the change.")
  private @Nullable String head;

  @Option(
      names = "--base-command",
      paramLabel = "COMMAND",
      description =
          "BASE is this shell command, such as a spark-submit. It makes its real writes on every run.")
  private @Nullable String baseCommand;

  @Option(names = "--head-command", paramLabel = "COMMAND", description = "The same for HEAD.")
  private @Nullable String headCommand;

  @Option(
      names = "--base-conf",
      paramLabel = "KEY=VALUE",
      description = "An engine setting for BASE's script or suites.")
  private List<String> baseConf = new ArrayList<>();

  @Option(names = "--head-conf", paramLabel = "KEY=VALUE", description = "The same for HEAD.")
  private List<String> headConf = new ArrayList<>();

  @Option(
      names = "--base-spark",
      paramLabel = "VERSION",
      description = "The Spark release for BASE's script or suites.")
  private @Nullable String baseSpark;

  @Option(names = "--head-spark", paramLabel = "VERSION", description = "The same for HEAD.")
  private @Nullable String headSpark;

  /**
   * What one side is.
   *
   * @param flag {@code --base} or {@code --head}
   * @param jar null, like {@code script} and {@code command}, unless it is one; with none it is the
   *     suites
   */
  record Choice(
      String flag,
      @Nullable Path jar,
      @Nullable Path script,
      @Nullable String command,
      List<String> conf,
      @Nullable String spark) {
    boolean isJob() {
      return script != null || command != null;
    }

    /** The engine that both sides share, with this side's own version and settings. */
    Target on(Target shared) {
      Map<String, String> settings = new TreeMap<>();
      conf.stream()
          .map(text -> Assignment.split(flag + "-conf", text))
          .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
      return (spark == null ? shared : shared.onSpark(spark)).with(settings);
    }

    /** For people, and without secrets. */
    String name(Secrets secrets) {
      if (command != null) {
        return secrets.redactCommand(List.of(flag + "-command", command)).get(1);
      }
      String what = jar != null ? jar.toString() : script != null ? script.toString() : SUITES;
      return Stream.concat(
              Stream.of(spark == null ? what : what + " on Spark " + spark),
              conf.stream().map(secrets::redactArgument))
          .collect(joining(", "));
    }
  }

  Choice base() {
    return choice("--base", base, baseCommand, baseConf, baseSpark);
  }

  Choice head() {
    return choice("--head", head, headCommand, headConf, headSpark);
  }

  private Choice choice(
      String flag,
      @Nullable String named,
      @Nullable String command,
      List<String> conf,
      @Nullable String spark) {
    boolean configured = !conf.isEmpty() || spark != null;
    if (command != null) {
      if (named != null || configured) {
        throw new Refusal(
            flag + "-command says all about that side; put its settings in the command");
      }
      return new Choice(flag, null, null, command, conf, spark);
    } else if (named != null && named.toLowerCase(Locale.ROOT).matches(".*\\.[hs]ql")) {
      return new Choice(flag, null, Path.of(named), null, conf, spark);
    } else if (named != null && !named.equals(SUITES)) {
      if (configured) {
        throw new Refusal(
            flag
                + "-conf and "
                + flag
                + "-spark apply to the suites, not to a jar; use -jvmArgs or -p");
      }
      return new Choice(flag, Path.of(named), null, null, conf, spark);
    }
    boolean implied =
        base == null
            && head == null
            && (baseConf.size() + headConf.size() > 0 || baseSpark != null || headSpark != null);
    if (named == null && !configured && !implied) {
      throw new Refusal(
          flag
              + " is missing; give it a .sql script, a JMH jar or 'suites', or see 'skewbench gate --help'");
    }
    return new Choice(flag, null, null, null, conf, spark);
  }
}

package io.skewbench.cli.gate;

import io.skewbench.cli.options.Quantities;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.cli.options.VerdictOptions;
import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Shutdown;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.gate.GateRun;
import io.skewbench.runner.gate.JarSide;
import io.skewbench.runner.gate.JmhArguments;
import io.skewbench.runner.gate.OpenSide;
import io.skewbench.runner.gate.SuitesSide;
import io.skewbench.runner.sweep.Grid;
import io.skewbench.runner.sweep.OutDirectory;
import io.skewbench.runner.sweep.Suites;
import io.skewbench.runner.sweep.SweepPlan;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.gate.Gate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "gate",
    header = "Runs two JMH builds in turn until it is known whether HEAD is slower.",
    modelTransformer = JmhOptions.Declaration.class,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  skewbench gate --base old/benchmarks.jar --head target/benchmarks.jar",
      "  skewbench gate --base a.jar --head b.jar Parser -wi 3 -w 1s -i 5 -r 1s --budget 20m",
      "  skewbench gate skew-join --base-spark 3.5.10 --head-spark 4.3.0",
      "  skewbench gate shuffle-buffer --head-conf spark.io.compression.codec=zstd"
    })
public final class GateCommand extends Subcommand {
  private static final int MOST_FORKS = 1000;

  @Spec private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "REGEX",
      description =
          "The benchmarks or suites to run. Default: all of a jar; the three Spark suites.")
  private @Nullable String include;

  @Mixin private SideOptions sides;
  @Mixin private VerdictOptions verdict;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Start no fork that would end later than this. Default: 1h.")
  private String budget = "1h";

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "A fork that takes longer has hung. Default: 2m and three times its iterations.")
  private @Nullable String timeout;

  @Option(
      names = "--max-forks",
      paramLabel = "N",
      description =
          "The most forks a side for one benchmark. Default: " + Gate.DEFAULT_MOST_FORKS + ".")
  private int maxForks = Gate.DEFAULT_MOST_FORKS;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "For both sides' results and the report. Default: a new one in results/.")
  private @Nullable Path out;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The suites' size: smoke, quick (default) or full.")
  private Profile profile = Profile.quick;

  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    Policy policy = verdict.policy();
    Duration allowed = Quantities.time("--budget", budget);
    if (maxForks < 1 || maxForks > MOST_FORKS) {
      throw new Refusal(
          "--max-forks " + maxForks + " is out of range; give a number from 1 to " + MOST_FORKS);
    }
    OutDirectory.check(out);
    SideOptions.Choice before = sides.base();
    SideOptions.Choice after = sides.head();
    JmhArguments jmh = JmhOptions.of(command);
    requireOptionsApply(before.jar() != null, after.jar() != null, jmh);
    return Shutdown.postponedDuring(
        () -> {
          try (OpenSide base = open(before, jmh);
              OpenSide head = open(after, jmh)) {
            if (base.benchmarks().isEmpty() && head.benchmarks().isEmpty()) {
              throw new Refusal(
                  "no benchmark matches '" + include + "'; 'java -jar JAR -l' lists them");
            }
            GateRun run = new GateRun(base, head, policy, OutDirectory.create(out, "gate"), err());
            List<String> typed =
                arguments().stream()
                    .map(base.secrets()::redactArgument)
                    .map(head.secrets()::redactArgument)
                    .toList();
            return verdict.announce(run.finish(allowed, maxForks, typed), out());
          }
        });
  }

  /** An option that is silently ignored would gate something other than what was asked for. */
  private void requireOptionsApply(boolean baseIsJar, boolean headIsJar, JmhArguments jmh) {
    if (!baseIsJar && !headIsJar && jmh.onlyForJars().isPresent()) {
      throw new Refusal(
          jmh.onlyForJars().get() + " applies to jars; size the suites with --profile and --heap");
    }
    if (baseIsJar && headIsJar) {
      Stream.concat(
              command.mixins().getOrDefault("targetOptions", command).options().stream(),
              Stream.of(command.findOption("--profile")))
          .filter(command.commandLine().getParseResult()::hasMatchedOption)
          .findFirst()
          .ifPresent(
              option -> {
                throw new Refusal(
                    option.longestName()
                        + " applies to the suites, not to jars; use -jvmArgs or -p");
              });
    }
  }

  private OpenSide open(SideOptions.Choice side, JmhArguments jmh) {
    Duration limit = timeout == null ? null : Quantities.time("--timeout", timeout);
    Pattern chosen = VerdictOptions.regex(include == null ? ".*" : include);
    Path jar = side.jar();
    if (jar != null) {
      return new JarSide(jar, chosen.pattern(), jmh, limit);
    }
    Suites installed = Suites.installed();
    List<String> names =
        include == null
            ? List.of()
            : installed.listed().stream()
                .filter(
                    suite ->
                        chosen.matcher(suite.name()).find()
                            || chosen.matcher(suite.benchmark()).find())
                .map(SuiteSpec::name)
                .toList();
    List<SuiteSpec> suites =
        installed.choose(include != null && names.isEmpty() ? List.of(include) : names);
    Target target = side.on(targetOptions.target());
    if (targetOptions.lacksSharedData(target)) {
      throw new Refusal(
          "a cluster needs the generated tables where its executors can read them; give --data-dir");
    }
    SweepPlan plan =
        new SweepPlan(
            arguments(),
            suites,
            Grid.of(suites, profile, jmh.params()),
            profile,
            1,
            profile.rounds(),
            false,
            Settings.DEFAULT_SEED,
            Settings.DEFAULT_SLOTS,
            target);
    return new SuitesSide(side.suitesName(target), plan, limit);
  }
}

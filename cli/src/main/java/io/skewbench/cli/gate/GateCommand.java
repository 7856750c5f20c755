package io.skewbench.cli.gate;

import io.skewbench.cli.options.JmhOptions;
import io.skewbench.cli.options.Quantities;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.cli.options.VerdictOptions;
import io.skewbench.core.Refusal;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.gate.Build;
import io.skewbench.runner.gate.Gating;
import io.skewbench.runner.subjects.JarSubject;
import io.skewbench.runner.subjects.JmhArguments;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.subjects.SuiteSubject;
import io.skewbench.runner.subjects.Suites;
import io.skewbench.runner.subjects.UserJar;
import io.skewbench.verdict.gate.Gate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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
      "  skewbench gate shuffle-buffer --head-conf spark.io.compression.codec=zstd",
      "  skewbench gate --jar my-suites.jar --base-spark 4.0.1 --head-spark 4.3.0"
    })
public final class GateCommand extends Subcommand {

  @Spec private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "REGEX",
      description =
          "The benchmarks or suites to run. Default: all of a jar; the three Spark suites.")
  private @Nullable Pattern include;

  @Mixin private SideOptions sides;

  @Option(
      names = "--jar",
      paramLabel = "JAR",
      description =
          "Your own suites, in place of skewbench's, under two settings or Spark releases.")
  private @Nullable Path ownSuites;

  @Mixin private VerdictOptions verdict;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Start no fork that would end later than this. Default: 1h.")
  private Duration budget = Gating.DEFAULT.budget();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "A fork that takes longer has hung. Default: 2m and three times its iterations.")
  private @Nullable Duration timeout;

  @Option(
      names = "--max-forks",
      converter = Quantities.Count.class,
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
    Gating gating = new Gating(verdict.policy(), budget, maxForks, timeout);
    OutDirectory.check(out);
    SideOptions.Choice before = sides.base();
    SideOptions.Choice after = sides.head();
    JmhArguments jmh = JmhOptions.of(command);
    requireOptionsApply(isPlainJmh(before), isPlainJmh(after), jmh);
    try (Build base = open(before, jmh);
        Build head = open(after, jmh)) {
      if (base.subject().variants().isEmpty() && head.subject().variants().isEmpty()) {
        throw new Refusal("no benchmark matches '" + include + "'; 'java -jar JAR -l' lists them");
      }
      return verdict.announce(
          gating.run(base, head, OutDirectory.create(out, Home.current(), "gate"), progress()),
          out());
    }
  }

  /** An option that is silently ignored would gate something other than what was asked for. */
  private void requireOptionsApply(boolean baseIsJar, boolean headIsJar, JmhArguments jmh) {
    if (!baseIsJar && !headIsJar && jmh.onlyForJars().isPresent()) {
      throw new Refusal(
          jmh.onlyForJars().get() + " applies to jars; size the suites with --profile and --heap");
    }
    if (baseIsJar && headIsJar) {
      JmhOptions.refuseSuiteOptions(command, "--profile", "--jar");
    }
  }

  /** A jar that brings its own JMH is run by that, whatever else it holds. */
  private static boolean isPlainJmh(SideOptions.Choice side) {
    return Optional.ofNullable(side.jar())
        .map(UserJar::open)
        .filter(jar -> jar.holdsJmh() || !jar.holdsSuites())
        .isPresent();
  }

  private Build open(SideOptions.Choice side, JmhArguments jmh) {
    Measuring measuring = Measuring.of(arguments(), profile);
    Path jar = side.jar();
    if (jar != null && isPlainJmh(side)) {
      return new Build(
          jar.toString(),
          new JarSubject(jar, include == null ? ".*" : include.pattern(), jmh, measuring));
    }
    Target target = side.on(targetOptions.target());
    Path own = jar != null ? jar : ownSuites;
    Suites catalog = own == null ? Suites.in(target.home()) : Suites.in(UserJar.open(own), target);
    List<SuiteSpec> suites =
        include == null ? catalog.choose(List.of()) : catalog.matching(include);
    return new Build(
        jar != null ? jar.toString() : side.suitesName(target),
        new SuiteSubject(catalog, suites, jmh.params(), measuring, target));
  }
}

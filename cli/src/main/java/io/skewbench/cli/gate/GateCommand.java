package io.skewbench.cli.gate;

import static java.util.Objects.requireNonNull;

import io.skewbench.cli.options.JmhOptions;
import io.skewbench.cli.options.Quantities;
import io.skewbench.cli.options.ScriptOptions;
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
import io.skewbench.runner.gate.JobGate;
import io.skewbench.runner.jobs.ApplicationSubject;
import io.skewbench.runner.jobs.JobSubject;
import io.skewbench.runner.jobs.SqlSubject;
import io.skewbench.runner.jobs.Submission;
import io.skewbench.runner.subjects.JarSubject;
import io.skewbench.runner.subjects.JmhArguments;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.subjects.SuiteSubject;
import io.skewbench.runner.subjects.Suites;
import io.skewbench.runner.subjects.UserJar;
import io.skewbench.verdict.compare.Comparison;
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
    header = "Runs two jobs or JMH builds in turn until it is known whether HEAD is slower.",
    modelTransformer = JmhOptions.Declaration.class,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  skewbench gate --base old/nightly.sql --head nightly.sql --var day=2027-01-02",
      "  skewbench gate --base job.sql --head job.sql --base-spark 3.5.10 --head-spark 4.3.0",
      "  skewbench gate --base-command 'spark-submit old.py' --head-command 'spark-submit new.py'",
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

  @Mixin private ScriptOptions script;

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
          "A fork that takes longer has hung. Default: 2m and three times its iterations; 12h for a job.")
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
    if (before.isJob() || after.isJob()) {
      return verdict.announce(gateJobs(gating, before, after, jmh), out());
    } else if (script.given()) {
      throw new Refusal("--table and --var apply to .sql scripts; name one with --base and --head");
    }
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
        side.name(target.secrets()),
        new SuiteSubject(catalog, suites, jmh.params(), measuring, target));
  }

  private Comparison gateJobs(
      Gating gating, SideOptions.Choice before, SideOptions.Choice after, JmhArguments jmh) {
    if (!before.isJob()
        || !after.isJob()
        || (before.script() == null) != (after.script() == null)) {
      throw new Refusal(
          "the two sides are of different kinds; give two .sql scripts, two commands or two jars");
    }
    if (include != null || ownSuites != null || !jmh.given().isEmpty()) {
      throw new Refusal(
          "a REGEX, --jar and JMH's options choose benchmarks, not jobs; leave them out");
    }
    if (before.command() != null && (script.given() || !targetOptions.target().conf().isEmpty())) {
      throw new Refusal(
          "a command gets no --conf, --table or --var from skewbench; put them in the command");
    }
    try (JobSubject base = job(before);
        JobSubject head = job(after)) {
      return new JobGate(gating, OutDirectory.create(out, Home.current(), "gate"), progress())
          .run(before.name(base.secrets()), base, after.name(head.secrets()), head);
    }
  }

  private JobSubject job(SideOptions.Choice side) {
    Measuring measuring = Measuring.of(arguments(), profile);
    Target target = side.on(targetOptions.target());
    Path file = side.script();
    return file != null
        ? new SqlSubject(script.job(file), measuring, target)
        : new ApplicationSubject(
            new Submission.ShellLine(requireNonNull(side.command())), List.of(), measuring, target);
  }
}

package io.skewbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.skewbench.cli.claims.ClaimsCommand;
import io.skewbench.cli.compare.CompareCommand;
import io.skewbench.cli.diagnose.DiagnoseCommand;
import io.skewbench.cli.gate.GateCommand;
import io.skewbench.cli.generate.GenerateCommand;
import io.skewbench.cli.hotkeys.HotKeysCommand;
import io.skewbench.cli.report.ReportCommand;
import io.skewbench.cli.sweep.ListCommand;
import io.skewbench.cli.sweep.SweepCommand;
import io.skewbench.cli.tune.TuneCommand;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.runner.engines.Home;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code skewbench} program. */
@Command(
    name = "skewbench",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    usageHelpWidth = 100,
    sortOptions = false,
    header = "Measures which fix for data skew or a slow shuffle works, and how surely.",
    subcommands = {
      DiagnoseCommand.class,
      HotKeysCommand.class,
      SweepCommand.class,
      TuneCommand.class,
      CompareCommand.class,
      GateCommand.class,
      ReportCommand.class,
      ClaimsCommand.class,
      ListCommand.class,
      GenerateCommand.class
    },
    footer = {
      "",
      "With no command, it sweeps the three Spark suites. Examples:",
      "  skewbench sweep skew-join --profile smoke",
      "  skewbench diagnose /var/log/spark/app-20270102-0007",
      "  skewbench hotkeys orders/ --key course_id",
      "  skewbench compare base.json head.json",
      "",
      "Exit codes: 0 done or passed; 1 a regression or a failed check; 2 bad usage or input."
    })
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-V", "--version");

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(writer(System.out), writer(System.err), args));
  }

  /** Runs a command and gives its exit code. Results go to {@code out}, all else to {@code err}. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    boolean sweepImplied =
        args.length == 0 || (args[0].startsWith("-") && !OWN_OPTIONS.contains(args[0]));
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((problem, ignored) -> say(err, misuse(problem), BAD_INPUT))
          .setExecutionExceptionHandler((problem, command, parsed) -> explain(err, problem))
          .execute(
              sweepImplied
                  ? Stream.concat(Stream.of("sweep"), Stream.of(args)).toArray(String[]::new)
                  : args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static String misuse(ParameterException problem) {
    String help = "see '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'";
    if (problem instanceof UnmatchedArgumentException unmatched) {
      // Only up to the equals sign: what follows may be a secret.
      String word = unmatched.getUnmatched().get(0).split("=", -1)[0];
      Set<String> commands = problem.getCommandLine().getSubcommands().keySet();
      return commands.isEmpty()
          ? "unexpected argument '" + word + "'; " + help
          : "unknown command '" + word + "'; choose from " + String.join(", ", commands);
    }
    return problem.getMessage() + "; " + help;
  }

  private static int explain(PrintWriter err, Exception problem) throws Exception {
    Exception cause =
        problem instanceof UncheckedIOException wrapped ? wrapped.getCause() : problem;
    if (cause instanceof Refusal) {
      return say(err, cause.getMessage(), BAD_INPUT);
    } else if (cause instanceof RunFailed) {
      return say(err, cause.getMessage(), FAILED);
    } else if (cause instanceof IOException) {
      String kind = requireNonNull(cause).getClass().getSimpleName();
      return say(
          err,
          cause.getMessage()
              + " ("
              + kind
              + "); check the path, its permissions and the free space",
          BAD_INPUT);
    }
    throw problem;
  }

  private static int say(PrintWriter err, @Nullable String message, int exitCode) {
    err.println("skewbench: " + String.valueOf(message).replaceAll("\\p{Cntrl}+", " "));
    return exitCode;
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"skewbench " + Home.version()};
    }
  }
}

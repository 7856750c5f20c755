package io.skewbench.core.secrets;

import io.skewbench.core.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Redacts command lines: skewbench's own, JMH's, a JVM's and spark-submit's.
 *
 * @param onHidden told the name and value of all that is hidden
 */
record Arguments(Secrets secrets, BiConsumer<String, String> onHidden) {
  private static final Pattern TAKES_SETTING = Pattern.compile("--[\\w-]*(conf|var)");
  private static final Pattern TAKES_FLAGS =
      Pattern.compile("-{1,2}jvmArgs\\w*|--driver-java-options");
  private static final Pattern TAKES_COMMAND = Pattern.compile("--[\\w-]+-command");
  private static final Pattern JVM_FLAG =
      Pattern.compile("-(D|X|agent|javaagent).*", Pattern.DOTALL);

  /** The options of spark-submit that say what runs where. */
  private static final Pattern TAKES_PLACE =
      Pattern.compile(
          "--(master|deploy-mode|class|name|jars|packages|files|py-files|archives|properties-file)");

  private static final Pattern OPTION =
      Pattern.compile("--[a-z][A-Za-z_.-]*|-[A-Za-z]|-jvmArgs\\w*");
  private static final Pattern PROGRAM = Pattern.compile("\\S*(spark-submit|\\.(jar|py|sql|R))");
  private static final Pattern SHELL_WORD =
      Pattern.compile("(?:[^\\s'\"]++|'[^']*+'?+|\"[^\"]*+\"?+)++");

  /** After {@code --} comes the user's own program, whose arguments may be anything. */
  List<String> command(List<String> words) {
    List<String> shown = new ArrayList<>();
    boolean foreign = false;
    String previous = "";
    for (String word : words) {
      shown.add(word(previous, word, foreign));
      foreign |= word.equals("--");
      previous = word;
    }
    return List.copyOf(shown);
  }

  private String word(String option, String word, boolean foreign) {
    String[] sides = word.split("=", 2);
    if (TAKES_COMMAND.matcher(option).matches()) {
      return line("--", word);
    } else if (TAKES_FLAGS.matcher(option).matches()) {
      return line("", word);
    } else if (sides.length == 1) {
      return foreign && !OPTION.matcher(word).matches()
          ? programArgument(option, word)
          : secrets.scrub(word);
    } else if (OPTION.matcher(sides[0]).matches()) {
      return sides[0] + "=" + word(sides[0], sides[1], foreign);
    } else if (!sides[0].matches("[\\w.-]+") && !JVM_FLAG.matcher(word).matches()) {
      return foreign ? programArgument(option, word) : secrets.scrub(word);
    }
    return sides[0] + "=" + value(option, sides[0], sides[1], foreign);
  }

  private String value(String option, String name, String value, boolean foreign) {
    String key = name.replaceFirst("^-D", "");
    if (option.equals("--try")) {
      return secrets.mayLabel(key, value) ? value : hide(key, value);
    } else if (foreign
        || TAKES_SETTING.matcher(option).matches()
        || JVM_FLAG.matcher(name).matches()
        || (key.contains(".") && !option.equals("-p"))) {
      return secrets.isSecret(key, value) ? hide(key, value) : value;
    }
    String shown =
        option.equals("--table") ? secrets.scrub(value) : secrets.redactParam(key, value);
    if (!shown.equals(value)) {
      onHidden.accept(key, value);
    }
    return shown;
  }

  private String programArgument(String option, String word) {
    String name = option.startsWith("-") ? option : "";
    if (TAKES_PLACE.matcher(option).matches()
        || (PROGRAM.matcher(word).matches() && !Harmless.isSecretName(name))) {
      return secrets.scrub(word);
    }
    return secrets.isSecret(name, word) ? hide(name, word) : word;
  }

  /** Several words in one argument, as a shell would part them. */
  private String line(String first, String text) {
    List<String> words =
        Stream.concat(
                Stream.of(first),
                SHELL_WORD
                    .matcher(text)
                    .results()
                    .map(word -> word.group().replaceAll("['\"]", "")))
            .toList();
    return command(words).stream()
        .skip(1)
        .map(word -> word.contains(" ") ? Shell.word(word) : word)
        .collect(Collectors.joining(" "));
  }

  private String hide(String key, String value) {
    onHidden.accept(key, value);
    return Secrets.REDACTED;
  }
}

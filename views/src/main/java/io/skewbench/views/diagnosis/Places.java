package io.skewbench.views.diagnosis;

import io.skewbench.core.stages.Operator;
import io.skewbench.core.stages.Site;
import io.skewbench.core.stages.StageTotals;
import io.skewbench.core.stages.Where;
import java.util.List;
import java.util.regex.Pattern;

/** Places in a job, as its author would know them. */
public final class Places {
  private static final int MOST_CHARS = 76;
  private static final int MOST_NAMES = 4;
  private static final Pattern QUOTED =
      Pattern.compile("(?<!\\w)'[^']*(?:'(?!\\w)|$)|(?<=For input string: )\"[^\"]*\"");

  private Places() {}

  /** Such as "Statement 5, the write to by_country", or the job description if one was set. */
  public static String statement(Where where) {
    String shown = shortened(withoutValues(where.description()));
    String write =
        where.target().isEmpty() || shown.contains(where.target())
            ? ""
            : ", the write to " + where.target();
    if (where.described()) {
      return shown + write;
    }
    String numbered =
        where.execution() != null
            ? "Statement " + where.execution()
            : where.job() != null ? "Job " + where.job() : "A job whose start is not in the log";
    return numbered + (write.isEmpty() && !shown.isEmpty() ? " (" + shown + ")" : write);
  }

  /** Such as "the window on device_id, from orders"; empty if nothing is known. */
  public static String site(Where where) {
    Site site = where.site();
    String key = site.columns().isEmpty() ? "" : " on " + some(site.columns());
    String tables =
        site.tables().isEmpty()
            ? ""
            : (site.operator() == Operator.SCAN ? " of " : ", from ") + some(site.tables());
    return switch (site.operator()) {
      case JOIN, WINDOW, AGGREGATE, SORT, REPARTITION, EXPLODE, COALESCE, SCAN ->
          "the " + site.operator().label() + key + tables;
      case LIST ->
          "the list for each "
              + (site.columns().isEmpty() ? "group" : some(site.columns()))
              + tables;
      case WRITE -> "the write's shuffle" + key + tables;
      case OTHER -> site.node().isEmpty() ? some(where.operators()) : "the shuffle" + key + tables;
    };
  }

  /** Such as "Stage 4", or "Stage 4 (attempt 1)". */
  static String stage(StageTotals stage) {
    return "Stage "
        + stage.stageId()
        + (stage.attempt() == 0 ? "" : " (attempt " + stage.attempt() + ")");
  }

  /** SQL and Spark's errors put the user's data in quotes, and pages get mailed. */
  public static String withoutValues(String text) {
    return QUOTED.matcher(text).replaceAll("'...'");
  }

  static String shortened(String text) {
    return text.length() > MOST_CHARS ? text.substring(0, MOST_CHARS - 3) + "..." : text;
  }

  static String some(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(MOST_NAMES, names.size())))
        + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
  }
}

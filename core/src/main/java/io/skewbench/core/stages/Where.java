package io.skewbench.core.stages;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage's place in the user's job. Its text is the user's, without secrets.
 *
 * @param execution the statement's id, as in the SQL tab of Spark's UI; null for an RDD job
 * @param job the id of an RDD job
 * @param description the job description or else the call site
 * @param described whether the user set the description
 * @param target the table or folder that the statement writes, by its last name; may be empty
 * @param operators what the stage runs, from its output down to its input
 */
public record Where(
    @Nullable Long execution,
    @Nullable Long job,
    String description,
    boolean described,
    String target,
    List<String> operators,
    Site site) {
  public static final Where UNKNOWN = new Where(null, null, "", false, "", List.of(), Site.UNKNOWN);

  public Where at(List<String> stageOperators, Site stageSite) {
    return new Where(execution, job, description, described, target, stageOperators, stageSite);
  }

  /** The statement or job alone. */
  public Where statement() {
    return at(List.of(), Site.UNKNOWN);
  }
}

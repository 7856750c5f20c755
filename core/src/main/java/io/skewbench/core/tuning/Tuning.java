package io.skewbench.core.tuning;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.skewbench.core.answers.Omission;
import io.skewbench.core.rewrites.Declined;
import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.core.rewrites.RewrittenScript;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code tune} found. Its JSON is the command's output, and is stored as {@code tune.json}.
 *
 * @param rows in the job's answer
 * @param omissions what the job does not promise, and so was not checked
 * @param findings the titles of those in the first run's diagnosis
 * @param candidates the user's own first
 * @param advice a gain that fresh runs confirmed
 * @param unconfirmed the leader, if fresh runs did not
 * @param projected a gain that shows only in the projection onto {@code slots}
 * @param patch the diff of the advised or projected rewrite, without its literals
 * @param byHand the rewrites that an application's own code would need
 * @param runs of the job, in all
 * @param outOfTime whether the budget turned a run down
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Tuning(
    long rows,
    Proof proof,
    List<Omission> omissions,
    List<String> findings,
    List<Entry> candidates,
    @Nullable Gain advice,
    @Nullable Gain unconfirmed,
    @Nullable Gain projected,
    int slots,
    @Nullable String patch,
    List<Declined> declined,
    List<Suggestion> byHand,
    int runs,
    double elapsedMillis,
    boolean outOfTime) {

  /** What "the same answer" rests on. */
  public enum Proof {
    /** Every row of the result, and of all that was written. */
    @JsonProperty("answer")
    ANSWER,
    /** Only the numbers of rows that the event logs show. */
    @JsonProperty("row-counts")
    ROW_COUNTS
  }

  /** What became of a candidate. */
  public enum Status {
    @JsonProperty("timed")
    TIMED,
    @JsonProperty("dropped")
    DROPPED,
    @JsonProperty("wrong")
    WRONG,
    @JsonProperty("idle")
    IDLE
  }

  /**
   * A candidate.
   *
   * @param sql the path of its script, if skewbench wrote it
   * @param why null if it is timed
   * @param fastest null if no run of it counts
   */
  @JsonInclude(JsonInclude.Include.ALWAYS)
  public record Entry(
      String name,
      Status status,
      Map<String, String> conf,
      @Nullable String sql,
      List<RewrittenScript.Applied> changes,
      @Nullable Dropout why,
      int runs,
      @Nullable Fastest fastest) {}

  /** A candidate's shortest run. */
  public record Fastest(
      double millis,
      double slowestTaskMillis,
      double projectedMillis,
      List<StatementTime> statements) {}

  /**
   * A candidate's time over the user's own.
   *
   * @param pairs of fresh runs that it comes from
   */
  @JsonInclude(JsonInclude.Include.ALWAYS)
  public record Gain(
      String name,
      Map<String, String> conf,
      @Nullable String sql,
      double ratio,
      double low,
      double high,
      int pairs) {}

  /** A rewrite, and the action that needs it. */
  public record Suggestion(RewriteKind kind, String where) {}

  public Entry entry(String name) {
    return candidates.stream().filter(entry -> entry.name().equals(name)).findFirst().orElseThrow();
  }
}

package io.skewbench.runner.jobs;

import io.skewbench.core.answers.Judgement;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.suites.Variant;
import io.skewbench.core.tuning.Attempt;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Dropout;
import io.skewbench.core.tuning.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one candidate has done so far. */
public final class Form {
  private final Candidate candidate;
  private final Variant variant;
  private final List<Attempt> attempts = new ArrayList<>();
  private Tuning.@Nullable Fastest fastest;
  private @Nullable Dropout dropout;
  private @Nullable Judgement judgement;

  Form(Candidate candidate, Variant variant) {
    this.candidate = candidate;
    this.variant = variant;
  }

  public Candidate candidate() {
    return candidate;
  }

  public Variant variant() {
    return variant;
  }

  /** The runs that count. */
  public List<Attempt> attempts() {
    return Collections.unmodifiableList(attempts);
  }

  public Optional<Tuning.Fastest> fastest() {
    return Optional.ofNullable(fastest);
  }

  public Optional<Dropout> dropout() {
    return Optional.ofNullable(dropout);
  }

  /** Of its answer, if that was looked at. */
  public Optional<Judgement> judgement() {
    return Optional.ofNullable(judgement);
  }

  void add(Attempt attempt, ForkRecord.Sample sample) {
    attempts.add(attempt);
    judgement = judgement == null ? attempt.judgement() : judgement;
    if (fastest == null || attempt.millis() < fastest.millis()) {
      fastest =
          new Tuning.Fastest(
              attempt.millis(),
              sample.values().getOrDefault(Metric.JOB_TASK_TIME_MAX.id(), 0.0),
              sample.values().getOrDefault(Metric.PROJECTED_TIME.id(), attempt.millis()),
              attempt.statements());
    }
  }

  void dropOut(Dropout why, @Nullable Judgement last) {
    dropout = why;
    judgement = last == null ? judgement : last;
  }
}

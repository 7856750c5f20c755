package io.skewbench.views.rewrites;

import io.skewbench.core.rewrites.Hindrance;

/** Completes the sentence "No safe rewrite is known: ...". */
public final class HindranceWords {
  private HindranceWords() {}

  public static String of(Hindrance why) {
    return switch (why) {
      case NO_KNOWN_FORM -> "it is not written in a form that any rewrite starts from";
      case NO_HOT_KEY -> "no single key is hot at its input";
      case NOT_SEPARABLE ->
          "its input cannot be run by itself, as in a correlated subquery, so its keys cannot be counted";
      case NOT_REPEATABLE ->
          "its input would be read twice, and rand(), LIMIT, first() or row_number() there may give other rows the second time";
      case INSIDE_VARIABLE -> "the text to change is inside a variable's value";
      case KEY_TYPE ->
          "a rewrite might compare or add its values differently; cast them to one plain type";
      case HOT_ON_BOTH_SIDES ->
          "a full outer join cannot be salted, and both sides have too many rows of the hot keys to broadcast";
      case HOT_LOOKUP ->
          "the hot keys are on the side that is only looked up; select DISTINCT keys there";
      case ROWS_ALIKE -> "the hot key's rows are too much alike to divide";
      case WINDOW_FUNCTION ->
          "one of its functions needs neighbouring rows, as lag and sliding frames do, or cannot be put together from parts";
      case WHOLE_LIST -> "the hot key's whole list ends in one task whatever is done";
      case RELIES_ON_PLACEMENT -> "what follows may rely on each key's rows being in one task";
      case QUERY_FORM ->
          "the query around it has a form that the rewrite cannot keep; move the operator into a subquery of its own";
    };
  }
}

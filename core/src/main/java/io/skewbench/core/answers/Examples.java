package io.skewbench.core.answers;

import java.util.List;

/**
 * A few rows that differ. They are the user's data: for the terminal, never for a file or a page.
 *
 * @param expected rows that the reference has and the candidate lacks
 * @param found rows that the candidate has instead
 */
public record Examples(
    List<String> columns, List<List<String>> expected, List<List<String>> found) {
  public static final Examples NONE = new Examples(List.of(), List.of(), List.of());
}

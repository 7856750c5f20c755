package io.skewbench.spark.scripts;

/**
 * One statement of a script.
 *
 * @param number from 1
 * @param line of its first word
 * @param start where it lies in the script's text, without the comments around it and its semicolon
 * @param sql its text with the variables filled in
 */
public record SqlStatement(int number, int line, int start, int end, String sql) {}

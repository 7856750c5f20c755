package io.skewbench.core.tuning;

import java.util.Map;

/**
 * The user's script, and what it reads.
 *
 * @param name what messages call it
 * @param tables paths or URIs by table name
 */
public record SqlJob(
    String name, String sql, Map<String, String> tables, Map<String, String> variables) {}

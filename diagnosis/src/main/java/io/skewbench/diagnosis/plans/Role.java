package io.skewbench.diagnosis.plans;

import java.util.List;

/** What an operator does, under Spark's name for it or under Photon's, RAPIDS' or Comet's. */
public enum Role {
  SHUFFLE,
  /** A broadcast or a subquery: what lies below it runs as a job of its own. */
  SIDE_JOB,
  /** AQE's reader of a shuffle. */
  READER,
  /** It passes on the output of another stage, and repeats that stage's metrics. */
  HANDOVER,
  /** It changes no rows. */
  PLUMBING,
  SORT,
  SHUFFLED_JOIN,
  BROADCAST_JOIN,
  AGGREGATE,
  WINDOW,
  /** User code that is handed whole groups. */
  GROUPS,
  GENERATE,
  COALESCE,
  UNION,
  SCAN,
  WRITE,
  OTHER;

  private static final List<String> VENDORS = List.of("Photon", "Gpu", "Comet");

  static Role of(String nodeName) {
    String name = firstWord(nodeName);
    return switch (name) {
      case "Exchange", "ColumnarExchange", "ShuffleExchange", "ShuffleExchangeSink" -> SHUFFLE;
      case "AQEShuffleRead", "CustomShuffleReader" -> READER;
      case "ReusedExchange", "ShuffleMapStage", "ShuffleQueryStage" -> HANDOVER;
      case "InputAdapter",
          "WholeStageCodegen",
          "AdaptiveSparkPlan",
          "ResultQueryStage",
          "BroadcastQueryStage",
          "TableCacheQueryStage",
          "ResultStage",
          "ShuffleExchangeSource",
          "ShuffleCoalesce",
          "CoalesceBatches",
          "ColumnarToRow",
          "RowToColumnar",
          "SinkPlaceHolder" ->
          PLUMBING;
      case "Sort" -> SORT;
      case "Generate" -> GENERATE;
      case "Coalesce" -> COALESCE;
      case "Union" -> UNION;
      case "CartesianProduct" -> BROADCAST_JOIN;
      case "Range" -> SCAN;
      case "Execute",
          "WriteFiles",
          "AppendData",
          "OverwriteByExpression",
          "OverwritePartitionsDynamic",
          "ReplaceData",
          "WriteDelta",
          "WriteStage" ->
          WRITE;
      default -> byParts(name);
    };
  }

  private static Role byParts(String name) {
    if (name.equals("BroadcastExchange") || name.startsWith("Subquery")) {
      return SIDE_JOB;
    } else if (name.endsWith("Join")) {
      return name.startsWith("Broadcast") ? BROADCAST_JOIN : SHUFFLED_JOIN;
    } else if (name.contains("Window")) {
      return WINDOW;
    } else if (name.endsWith("Aggregate") || name.endsWith("Agg")) {
      return AGGREGATE;
    } else if (name.contains("Group")
        || name.equals("AggregateInPandas")
        || name.equals("ArrowAggregatePython")) {
      return GROUPS;
    }
    return name.contains("Scan") ? SCAN : OTHER;
  }

  private static String firstWord(String nodeName) {
    int start = VENDORS.stream().filter(nodeName::startsWith).mapToInt(String::length).sum();
    int end = start;
    while (end < nodeName.length() && Character.isLetter(nodeName.charAt(end))) {
      end++;
    }
    return nodeName.substring(start, end);
  }
}

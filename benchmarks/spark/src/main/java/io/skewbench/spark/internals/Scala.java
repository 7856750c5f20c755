package io.skewbench.spark.internals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Scala 2.12's and 2.13's collections, whose converters differ, as Java's. */
public final class Scala {
  private Scala() {}

  public static <T> List<T> list(scala.collection.Iterable<T> items) {
    List<T> list = new ArrayList<>();
    for (scala.collection.Iterator<T> each = items.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return list;
  }

  public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
    Map<K, V> map = new HashMap<>();
    list(entries).forEach(entry -> map.put(entry._1(), entry._2()));
    return map;
  }
}

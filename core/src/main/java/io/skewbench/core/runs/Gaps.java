package io.skewbench.core.runs;

import io.skewbench.core.stages.Task;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a stored file lacks, going by the null marks of the records that it was read into. */
final class Gaps {
  private Gaps() {}

  /** The name of the first part that is null and may not be. */
  static Optional<String> first(String name, @Nullable Object value) {
    if (value == null) {
      return Optional.of(name);
    } else if (value instanceof Map<?, ?> map) {
      return first(name, map.values());
    } else if (value instanceof Collection<?> items) {
      return items.stream().flatMap(item -> first(name, item).stream()).findFirst();
    } else if (value instanceof Record record && !(value instanceof Task)) {
      return Stream.of(record.getClass().getRecordComponents())
          .flatMap(part -> first(part, record).stream())
          .findFirst();
    }
    return Optional.empty();
  }

  private static Optional<String> first(RecordComponent part, Record of) {
    try {
      Object value = part.getAccessor().invoke(of);
      return value == null && part.getAnnotatedType().isAnnotationPresent(Nullable.class)
          ? Optional.empty()
          : first(part.getName(), value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}

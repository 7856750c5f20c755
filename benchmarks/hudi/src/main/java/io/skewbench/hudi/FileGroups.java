package io.skewbench.hudi;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Distribution;
import io.skewbench.harness.suite.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hudi.common.fs.FSUtils;

/**
 * The data files of an unpartitioned table, as a listing of its folder shows them.
 *
 * @param sizes of every base and log file, also those that a later commit has replaced
 * @param groups the file groups that they belong to
 * @param compacted the groups that have a base file
 */
record FileGroups(List<Long> sizes, int groups, int compacted) {

  static FileGroups of(Path table) throws IOException {
    List<Long> sizes = new ArrayList<>();
    Set<String> groups = new HashSet<>();
    Set<String> withBase = new HashSet<>();
    try (Stream<Path> listing = Files.list(table)) {
      for (Path file : listing.sorted().toList()) {
        String name = file.getFileName().toString();
        boolean base = name.endsWith(".parquet");
        if (base || (name.contains(".log.") && !name.endsWith(".crc"))) {
          String group = FSUtils.getFileIdFromFilePath(new org.apache.hadoop.fs.Path(name));
          sizes.add(Files.size(file));
          groups.add(group);
          if (base) {
            withBase.add(group);
          }
        }
      }
    }
    return new FileGroups(sizes, groups.size(), withBase.size());
  }

  void report(Evidence evidence) {
    evidence.measure(Metric.FILE_GROUPS, groups);
    evidence.measure(Metric.FILE_COUNT, sizes.size());
    evidence.measure(Metric.FILE_BYTES, sizes.stream().mapToDouble(Long::doubleValue).sum());
    evidence.measure(
        Metric.FILE_SIZE_P50,
        (double) Distribution.of(sizes.stream().mapToLong(size -> size)).median());
    evidence.spread(new Spread("Size of each data file", Unit.BYTES, sizes, null));
  }
}

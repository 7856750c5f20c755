package io.skewbench.spark.tables;

import io.skewbench.core.forks.Generation;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.datagen.tables.Table;
import io.skewbench.harness.fork.ThisFork;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The fork behind {@code generate}. It uses Spark's Parquet and Hadoop libraries, and starts no
 * Spark.
 */
public final class Generate {
  private Generate() {}

  public static void main(String[] args) {
    ThisFork.serve(Generation.class, Generate::write);
  }

  private static boolean write(Generation request) throws IOException {
    Shop shop = new Shop(request.rows(), KeySpec.parse(request.keys()), ThisFork.settings().seed());
    TableWriter writer = new TableWriter(new Configuration());
    for (Table table : shop.tables()) {
      if (request.tables().contains(table.name())) {
        int files =
            (int)
                Math.max(
                    1, Math.min(request.files(), request.files() * table.rows() / request.rows()));
        writer.ensure(table, files, request.format(), new Path(request.folder(), table.name()));
      }
    }
    return true;
  }
}

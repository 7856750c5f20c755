package io.skewbench.runner.tables;

import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.forks.Generation;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.diagnosis.hotkeys.HotKeys;
import io.skewbench.diagnosis.hotkeys.Hotness;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.EngineFork;
import io.skewbench.runner.engines.Target;
import java.nio.file.Path;

/** The jobs on tables that one fork of Spark does. */
public final class Tables {
  private Tables() {}

  /** Scans the table and judges its keys. The path is absolute, or a URI. */
  public static HotKeys hotKeys(Target target, KeyScan scan) {
    KeyCounts counts =
        EngineFork.once(
            Engine.ready(Engine.SPARK, target),
            target.settings(scan.seed(), Settings.DEFAULT_SLOTS),
            "io.skewbench.spark.hotkeys.KeyCounter",
            scan,
            KeyCounts.class);
    return Hotness.judge(scan, counts, SkewRule.of(target.conf()));
  }

  /** Fills an empty folder, which is removed if that fails or is interrupted. */
  public static void generate(Engine engine, Generation request, long seed) {
    try {
      EngineFork.once(
          engine,
          engine.target().settings(seed, Settings.DEFAULT_SLOTS),
          "io.skewbench.spark.tables.Generate",
          request,
          Boolean.class);
    } catch (RunFailed | Refusal e) {
      Folders.delete(Path.of(request.folder()));
      throw e;
    }
  }
}

package example;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.skewbench.runner.compare.Compare;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.views.comparison.ComparisonDocument;
import io.skewbench.views.document.Document;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each side is an event log, a folder of them, or a JMH result. */
class NoRegressionTest {
  @Test
  void headIsNoWorseThanBase() {
    Path base = Path.of(System.getProperty("base"));
    Path head = Path.of(System.getProperty("head"));

    Comparison comparison = Compare.of(base, head, Policy.DEFAULT);

    Document verdict =
        ComparisonDocument.of(comparison, List.of("compare", base.toString(), head.toString()));
    verdict.write(Path.of("target/skewbench.html"));
    assertTrue(comparison.passed(), verdict::text);
  }
}

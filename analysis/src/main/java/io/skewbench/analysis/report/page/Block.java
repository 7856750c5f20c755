package io.skewbench.analysis.report.page;

import io.skewbench.analysis.report.charts.Figure;
import java.util.List;

/** One piece of a page. */
public sealed interface Block
    permits Block.Heading,
        Block.Paragraph,
        Block.Warning,
        Block.Finding,
        Block.Code,
        Block.Items,
        Block.Facts,
        Block.Table,
        Block.Figures,
        Block.Choice,
        Ratios {

  record Heading(String text) implements Block {}

  record Paragraph(String text) implements Block {}

  /** Why the page says less than it might. */
  record Warning(String text) implements Block {}

  /** A conclusion about a topic, with what supports it or follows from it. */
  record Finding(Tone tone, String topic, String sentence, List<Block> detail) implements Block {}

  /** Text with a button that copies it. */
  record Code(String title, String text) implements Block {}

  /** A list that opens on a click, unless it is open already. */
  record Items(String title, List<String> items, boolean open) implements Block {}

  record Facts(List<Fact> facts) implements Block {}

  record Fact(String name, String value) {}

  /** Each row is a name, then figures. */
  record Table(List<String> header, List<List<String>> rows) implements Block {}

  /** Figures side by side, where there is room. */
  record Figures(List<Figure> figures) implements Block {}

  /** Alternatives, of which the reader sees one at a time. */
  record Choice(String prompt, List<Option> options) implements Block {}

  record Option(String label, boolean chosen, Block block) {}
}
